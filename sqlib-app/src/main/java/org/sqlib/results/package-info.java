/** Streams a query's answer in the format that the caller accepts. */
@NullMarked
package org.sqlib.results;

import org.jspecify.annotations.NullMarked;
