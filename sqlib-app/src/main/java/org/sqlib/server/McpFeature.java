package org.sqlib.server;

/** The MCP door. */
final class McpFeature implements Feature {}
