/** Evaluates a program semi-naively, on triples of dictionary-encoded terms. */
@NullMarked
package org.sqlib.srl.engine;

import org.jspecify.annotations.NullMarked;
