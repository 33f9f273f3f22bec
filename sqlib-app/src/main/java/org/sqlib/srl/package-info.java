/** SRL, the W3C's rule language for RDF: its syntax, analysis and evaluation. */
@NullMarked
package org.sqlib.srl;

import org.jspecify.annotations.NullMarked;
