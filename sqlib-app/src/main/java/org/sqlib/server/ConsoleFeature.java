package org.sqlib.server;

/** The views and the web console. */
final class ConsoleFeature implements Feature {}
