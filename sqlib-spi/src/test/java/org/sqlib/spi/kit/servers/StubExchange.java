package org.sqlib.spi.kit.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sqlib.spi.kit.servers.StubEndpoint.Received;

/** One request to a {@link StubEndpoint}, and the means to answer it well or badly. */
public record StubExchange(Received request, Socket socket) {
  public static final String JSON = "application/sparql-results+json";

  /** The start of a result with the one variable {@code x}. */
  public static final String HEAD = "{\"head\":{\"vars\":[\"x\"]},\"results\":{\"bindings\":[";

  public static final String TAIL = "]}}";

  /** Rows that bind {@code x} to "0", "1" and so on, without a head or a tail. */
  public static String rows(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            n -> (n == 0 ? "" : ",") + "{\"x\":{\"type\":\"literal\",\"value\":\"" + n + "\"}}")
        .collect(Collectors.joining());
  }

  public void sendRows(int count, String... headers) throws IOException {
    send(200, JSON, HEAD + rows(0, count) + TAIL, headers);
  }

  public void send(int status, String type, String body, String... headers) throws IOException {
    send(status, type, body.getBytes(UTF_8), headers);
  }

  public void send(int status, String type, byte[] body, String... headers) throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.writeBytes(head(status, type, "Content-Length: " + body.length, headers).getBytes(UTF_8));
    whole.writeBytes(body);
    whole.writeTo(out());
  }

  public StubExchange startChunks(String type, String... headers) throws IOException {
    write(head(200, type, "Transfer-Encoding: chunked", headers));
    return this;
  }

  public StubExchange chunk(String text) throws IOException {
    write(Integer.toHexString(text.getBytes(UTF_8).length) + "\r\n" + text + "\r\n");
    return this;
  }

  public void endChunks(String... trailers) throws IOException {
    write("0\r\n" + lines(trailers) + "\r\n");
  }

  public void write(String raw) throws IOException {
    out().write(raw.getBytes(UTF_8));
  }

  public void drop() throws IOException {
    socket.close();
  }

  /** Says nothing more until the client leaves. */
  public void stall() throws IOException {
    socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    throw new EOFException();
  }

  private OutputStream out() throws IOException {
    return socket.getOutputStream();
  }

  private static String head(int status, String type, String framing, String... headers) {
    return lines("HTTP/1.1 " + status + " Stub", "Content-Type: " + type, framing)
        + lines(headers)
        + "\r\n";
  }

  private static String lines(String... lines) {
    return lines.length == 0 ? "" : String.join("\r\n", lines) + "\r\n";
  }
}
