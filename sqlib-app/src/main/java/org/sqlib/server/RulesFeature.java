package org.sqlib.server;

/** SRL rules. */
final class RulesFeature implements Feature {}
