/** Opens backends through their plugins and keeps them current. */
@NullMarked
package org.sqlib.backend;

import org.jspecify.annotations.NullMarked;
