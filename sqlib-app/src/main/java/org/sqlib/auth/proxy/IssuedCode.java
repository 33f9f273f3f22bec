package org.sqlib.auth.proxy;

/**
 * What an authorization code holds. The provider's code is redeemed only when this one is, so the
 * provider, which does keep state, makes both single-use.
 */
record IssuedCode(Authorization request, String upstreamCode, String upstreamVerifier) {}
