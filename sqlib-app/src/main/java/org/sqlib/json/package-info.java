/** Strict JSON binding, and schemas derived from records. */
@NullMarked
package org.sqlib.json;

import org.jspecify.annotations.NullMarked;
