package org.sqlib.group;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.query.ToolDefinition;
import org.sqlib.spi.Description;

/** A group version. Saving pins every target to a version. */
public record GroupContent(
    List<GroupNode> nodes,
    List<GroupEdge> edges,
    @Description("A node's key") String output,
    @Nullable ToolDefinition tool) {}
