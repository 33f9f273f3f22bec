package org.sqlib.sparql;

/** A caller's value for a {@link NamedNumber}. */
public record NamedValue(String name, long value) {}
