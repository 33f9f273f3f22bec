/** The HTTP door to published tools, and their OpenAPI documents. */
@NullMarked
package org.sqlib.tools;

import org.jspecify.annotations.NullMarked;
