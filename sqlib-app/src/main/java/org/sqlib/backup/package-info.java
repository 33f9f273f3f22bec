/** A copy of the whole database in one file, and the way back. */
@NullMarked
package org.sqlib.backup;

import org.jspecify.annotations.NullMarked;
