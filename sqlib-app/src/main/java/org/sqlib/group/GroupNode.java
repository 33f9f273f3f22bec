package org.sqlib.group;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.sparql.ArgumentDocument;
import org.sqlib.spi.Description;

/**
 * One step of a group, as it is written.
 *
 * @param choices in place of a target: the queries among which an earlier result chooses
 * @param arguments fixed rows for some of its slots
 */
public record GroupNode(
    String key,
    @Description("A query, update or rule set") @Nullable String targetId,
    @Nullable List<String> choices,
    @Nullable String backendId,
    @Nullable List<ArgumentDocument> arguments) {}
