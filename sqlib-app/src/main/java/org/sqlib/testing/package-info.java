/** Tests that a library keeps for its queries, groups and rule sets. */
@NullMarked
package org.sqlib.testing;

import org.jspecify.annotations.NullMarked;
