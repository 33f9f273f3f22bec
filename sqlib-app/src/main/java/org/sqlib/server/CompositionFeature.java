package org.sqlib.server;

/** Argument sets, query groups and library tests. */
final class CompositionFeature implements Feature {}
