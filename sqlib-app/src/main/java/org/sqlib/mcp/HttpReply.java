package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;

/** The answer to one HTTP request: JSON, or an event stream. Thread-safe. */
final class HttpReply {
  static final String EVENT_STREAM = "text/event-stream";

  private static final byte[] EVENT_START = "event: message\ndata: ".getBytes(UTF_8);
  private static final byte[] EVENT_END = "\n\n".getBytes(UTF_8);
  private static final byte[] COMMENT = ":\n\n".getBytes(UTF_8);

  private final HttpServletResponse response;
  private boolean streaming;
  private boolean finished;

  HttpReply(HttpServletResponse response) {
    this.response = response;
  }

  void setHeader(String name, String value) {
    response.setHeader(name, value);
  }

  synchronized void finish(int status, Object message) throws IOException {
    byte[] json = Rpc.MAPPER.writeValueAsBytes(message);
    finish(status);
    response.setContentType("application/json");
    response.setContentLength(json.length);
    response.getOutputStream().write(json);
  }

  synchronized void finish(int status) {
    response.setStatus(status);
    finished = true;
  }

  /** Stops touching the response, which the container reuses. Returns whether it was still open. */
  synchronized boolean release() {
    boolean wasOpen = !finished;
    finished = true;
    return wasOpen;
  }

  synchronized void event(Object message) throws IOException {
    stream(EVENT_START, Rpc.MAPPER.writeValueAsBytes(message), EVENT_END);
  }

  /** Writes something that clients ignore. It fails if the client has gone. */
  synchronized void beat() throws IOException {
    stream(COMMENT);
  }

  private void stream(byte[]... parts) throws IOException {
    if (finished) {
      return;
    }
    if (!streaming) {
      streaming = true;
      response.setContentType(EVENT_STREAM);
      response.setHeader("Cache-Control", "no-cache, no-transform");
      response.setHeader("X-Accel-Buffering", "no");
    }
    OutputStream out = response.getOutputStream();
    for (byte[] part : parts) {
      out.write(part);
    }
    out.flush();
  }
}
