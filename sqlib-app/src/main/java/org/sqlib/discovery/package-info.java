/** The operations by which an agent finds a query, or learns a graph and writes one. */
@NullMarked
package org.sqlib.discovery;

import org.jspecify.annotations.NullMarked;
