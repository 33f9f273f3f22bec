/** Entities, versions and references in PostgreSQL, with a cache that replicas keep fresh. */
@NullMarked
package org.sqlib.store;

import org.jspecify.annotations.NullMarked;
