/** The REST door. */
@NullMarked
package org.sqlib.rest;

import org.jspecify.annotations.NullMarked;
