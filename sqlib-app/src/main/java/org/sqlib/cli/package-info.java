/** The {@code sqlib} command and its subcommands. */
@NullMarked
package org.sqlib.cli;

import org.jspecify.annotations.NullMarked;
