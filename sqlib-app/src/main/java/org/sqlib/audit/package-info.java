/** The record of who ran or changed what. */
@NullMarked
package org.sqlib.audit;

import org.jspecify.annotations.NullMarked;
