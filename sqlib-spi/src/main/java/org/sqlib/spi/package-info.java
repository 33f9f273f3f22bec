/** What a backend plugin implements. Start at {@link org.sqlib.spi.BackendProvider}. */
@NullMarked
package org.sqlib.spi;

import org.jspecify.annotations.NullMarked;
