/** Previews an update as the quads that it would change, then applies or reverts exactly those. */
@NullMarked
package org.sqlib.patch;

import org.jspecify.annotations.NullMarked;
