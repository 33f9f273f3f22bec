/** Query groups: graphs of steps that run in one call. */
@NullMarked
package org.sqlib.group;

import org.jspecify.annotations.NullMarked;
