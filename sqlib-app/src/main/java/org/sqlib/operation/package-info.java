/** What a caller can do, declared once for every door. */
@NullMarked
package org.sqlib.operation;

import org.jspecify.annotations.NullMarked;
