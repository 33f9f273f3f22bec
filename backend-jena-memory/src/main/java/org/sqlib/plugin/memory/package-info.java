/** The {@code jena-memory} backend: an in-process store, filled from data graphs. */
@NullMarked
package org.sqlib.plugin.memory;

import org.jspecify.annotations.NullMarked;
