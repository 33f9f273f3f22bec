package org.sqlib.srl.engine;

import java.util.List;
import org.apache.jena.graph.Triple;

/**
 * How a triple was first derived. Its premises were all there before it, so following them always
 * ends at the base graph or at DATA.
 *
 * @param rule its place in the program's list of rules
 * @param premises what the body's patterns matched, those in a GROUP included
 */
public record Derivation(Triple triple, int rule, List<Triple> premises) {}
