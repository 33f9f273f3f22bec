/** Saved queries published as tools, which take plain arguments. */
@NullMarked
package org.sqlib.publishing;

import org.jspecify.annotations.NullMarked;
