package org.sqlib.mcp;

import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.feature.McpChangeFeed;
import io.modelcontextprotocol.modern.server.feature.ServerChange;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import reactor.core.scheduler.Schedulers;

/** Turns changes to the library into notices for just those clients whose own list differs. */
final class ToolChanges {
  /** A push saves many queries in a row, and each notice has every client list its tools again. */
  private static final long GATHERING_MILLIS = 200;

  private final Toolbox toolbox;
  private final McpChangeFeed feed = new McpChangeFeed();
  private final AtomicBoolean gathering = new AtomicBoolean();
  private final AtomicLong grantChanges = new AtomicLong();

  ToolChanges(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  McpChangeFeed feed() {
    return feed;
  }

  void libraryChanged() {
    if (!gathering.getAndSet(true)) {
      Schedulers.parallel().schedule(this::broadcast, GATHERING_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  void grantsChanged() {
    grantChanges.incrementAndGet();
    libraryChanged();
  }

  private void broadcast() {
    gathering.set(false);
    feed.broadcast(new ServerChange.ToolsListChanged());
  }

  /** Answers whether a listener's tools differ from when it was last asked. It may run SQL. */
  BooleanSupplier watch(Exchange listener) {
    long grantChangesBefore = grantChanges.get();
    var known = new AtomicReference<>(toolsOf(listener));
    return () -> {
      // The listener's grants are as old as its request, so past a change they prove nothing.
      if (grantChanges.get() != grantChangesBefore) {
        return true;
      }
      List<McpSchema.Tool> now = toolsOf(listener);
      return !now.equals(known.getAndSet(now));
    };
  }

  private List<McpSchema.Tool> toolsOf(Exchange listener) {
    try {
      return toolbox
          .published(listener.caller(), listener.endpoint())
          .map(McpTool::definition)
          .toList();
    } catch (RuntimeException libraryOrDatabaseIsGone) {
      // The client meets the error itself when it asks for the list.
      return List.of();
    }
  }
}
