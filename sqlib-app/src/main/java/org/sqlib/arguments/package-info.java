/** Saved inputs for queries and groups, and reading them from spreadsheets. */
@NullMarked
package org.sqlib.arguments;

import org.jspecify.annotations.NullMarked;
