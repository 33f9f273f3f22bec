package org.sqlib.server;

/** Previewing, applying and reverting updates. */
final class PatchFeature implements Feature {}
