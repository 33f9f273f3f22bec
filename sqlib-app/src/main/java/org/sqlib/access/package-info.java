/** The caller and their rights, as every feature asks about them. */
@NullMarked
package org.sqlib.access;

import org.jspecify.annotations.NullMarked;
