/** Configuration and wiring. */
@NullMarked
package org.sqlib.server;

import org.jspecify.annotations.NullMarked;
