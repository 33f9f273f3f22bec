/** The backend for an Oxigraph server. */
@NullMarked
package org.sqlib.plugin.oxigraph;

import org.jspecify.annotations.NullMarked;
