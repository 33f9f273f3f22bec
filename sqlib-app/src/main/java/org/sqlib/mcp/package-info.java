/**
 * The Model Context Protocol door: operations and published queries as tools, on HTTP and stdio.
 */
@NullMarked
package org.sqlib.mcp;

import org.jspecify.annotations.NullMarked;
