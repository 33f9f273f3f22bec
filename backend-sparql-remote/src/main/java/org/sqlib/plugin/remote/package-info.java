/** The backend for any SPARQL 1.1 Protocol endpoint, and the client that others build on. */
@NullMarked
package org.sqlib.plugin.remote;

import org.jspecify.annotations.NullMarked;
