/** Ranked search over the catalogue, by words and by meaning. */
@NullMarked
package org.sqlib.discovery.search;

import org.jspecify.annotations.NullMarked;
