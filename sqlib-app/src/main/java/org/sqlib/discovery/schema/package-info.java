/** What a backend's data looks like, learnt from the data itself. */
@NullMarked
package org.sqlib.discovery.schema;

import org.jspecify.annotations.NullMarked;
