/** The gate that every run passes, and the operations that run SPARQL. */
@NullMarked
package org.sqlib.execution;

import org.jspecify.annotations.NullMarked;
