/** The one mechanism for entities and their versions, and the plainest kinds. */
@NullMarked
package org.sqlib.library;

import org.jspecify.annotations.NullMarked;
