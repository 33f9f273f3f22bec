/** Saved queries, and what can be told from a query's text. */
@NullMarked
package org.sqlib.query;

import org.jspecify.annotations.NullMarked;
