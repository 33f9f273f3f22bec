/** Checks parsed rules, orders them by their dependencies and translates them to SPARQL. */
@NullMarked
package org.sqlib.srl.analysis;

import org.jspecify.annotations.NullMarked;
