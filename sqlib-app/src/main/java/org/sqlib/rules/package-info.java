/** Rules, data blocks and rule sets in the library, and the operations that check and run them. */
@NullMarked
package org.sqlib.rules;

import org.jspecify.annotations.NullMarked;
