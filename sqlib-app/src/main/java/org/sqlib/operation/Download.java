package org.sqlib.operation;

import java.io.IOException;
import java.io.OutputStream;

/** A document in a format of its own, streamed. Over MCP it is read as UTF-8 text. */
public record Download(String mediaType, Content content) {
  /** Writes the document, leaving the stream open. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }
}
