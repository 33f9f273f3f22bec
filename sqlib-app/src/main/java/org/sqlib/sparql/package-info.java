/** SPARQL text with parameters: finding its slots, binding arguments to them, and formatting. */
@NullMarked
package org.sqlib.sparql;

import org.jspecify.annotations.NullMarked;
