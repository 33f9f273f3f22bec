package org.sqlib.server;

/** Sign-in, grants and audit. */
final class AccessFeature implements Feature {}
