package org.sqlib.server;

/** Libraries as folders. */
final class BundleFeature implements Feature {}
