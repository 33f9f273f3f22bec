/** Reads SRL text into rules and triples, with every abbreviation expanded. */
@NullMarked
package org.sqlib.srl.syntax;

import org.jspecify.annotations.NullMarked;
