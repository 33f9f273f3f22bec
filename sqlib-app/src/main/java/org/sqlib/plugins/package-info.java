/** Finds backend plugins and keeps each in a class loader of its own. */
@NullMarked
package org.sqlib.plugins;

import org.jspecify.annotations.NullMarked;
