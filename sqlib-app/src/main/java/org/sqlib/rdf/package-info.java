/** Reads RDF that a caller sent, without reaching for anything else. */
@NullMarked
package org.sqlib.rdf;

import org.jspecify.annotations.NullMarked;
