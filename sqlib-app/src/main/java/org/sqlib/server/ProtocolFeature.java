package org.sqlib.server;

/** The SPARQL protocol on each backend. */
final class ProtocolFeature implements Feature {}
