package org.sqlib.sparql;

/** A {@code LIMIT 000n} or {@code OFFSET 000n}. */
public record NamedNumber(String name, long defaultValue) {}
