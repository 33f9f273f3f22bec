/** The SPARQL 1.1 Protocol door, for existing SPARQL clients. */
@NullMarked
package org.sqlib.protocol;

import org.jspecify.annotations.NullMarked;
