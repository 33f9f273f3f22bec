/** Who is calling: tokens, keys, their grants and their rate limits. */
@NullMarked
package org.sqlib.auth;

import org.jspecify.annotations.NullMarked;
