/** Serves what the TypeScript build makes: the web console and the MCP Apps views. */
@NullMarked
package org.sqlib.web;

import org.jspecify.annotations.NullMarked;
