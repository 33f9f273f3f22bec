/** The way to PostgreSQL: the embedded server, the connection pool and the migrations. */
@NullMarked
package org.sqlib.database;

import org.jspecify.annotations.NullMarked;
