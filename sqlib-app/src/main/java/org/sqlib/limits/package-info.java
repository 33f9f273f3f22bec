/** The limits that belong to the whole process: its heap, and the depth of its stacks. */
@NullMarked
package org.sqlib.limits;

import org.jspecify.annotations.NullMarked;
