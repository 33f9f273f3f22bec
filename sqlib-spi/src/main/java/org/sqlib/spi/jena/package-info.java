/**
 * Runs SPARQL on a Jena dataset, in a sandbox. Start at {@link org.sqlib.spi.jena.DatasetBackend}.
 */
@NullMarked
package org.sqlib.spi.jena;

import org.jspecify.annotations.NullMarked;
