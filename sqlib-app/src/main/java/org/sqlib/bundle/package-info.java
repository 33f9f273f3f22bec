/** A library outside the database: as a folder of files, and as one document for export. */
@NullMarked
package org.sqlib.bundle;

import org.jspecify.annotations.NullMarked;
