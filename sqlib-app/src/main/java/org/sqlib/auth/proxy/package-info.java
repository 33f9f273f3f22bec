/**
 * A stateless OAuth authorization server in front of a provider that clients cannot register at.
 */
@NullMarked
package org.sqlib.auth.proxy;

import org.jspecify.annotations.NullMarked;
