package org.sqlib.server;

/** Search, and the schema of a backend. */
final class DiscoveryFeature implements Feature {}
