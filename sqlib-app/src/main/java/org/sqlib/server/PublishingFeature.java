package org.sqlib.server;

/** Queries published as tools. */
final class PublishingFeature implements Feature {}
