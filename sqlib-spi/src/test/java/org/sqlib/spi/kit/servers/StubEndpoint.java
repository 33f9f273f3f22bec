package org.sqlib.spi.kit.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ServerSocketFactory;

/** An HTTP/1.1 server on a plain socket, so that a test can break the protocol at any byte. */
public final class StubEndpoint implements AutoCloseable {
  /** What to do with one request. */
  public interface Script {
    void play(StubExchange exchange) throws IOException;
  }

  /** A request as it arrived. Header names ignore case. */
  public record Received(String method, String target, Map<String, String> headers, String body) {
    /** The values of one field of a form. */
    public List<String> form(String name) {
      return Arrays.stream(body.split("&"))
          .filter(field -> field.startsWith(name + "="))
          .map(field -> URLDecoder.decode(field.substring(name.length() + 1), UTF_8))
          .toList();
    }
  }

  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final Queue<Received> received = new ConcurrentLinkedQueue<>();
  private final AtomicInteger hangUps = new AtomicInteger();
  private volatile Script script = exchange -> exchange.send(500, "text/plain", "No script");

  public StubEndpoint() {
    this(ServerSocketFactory.getDefault());
  }

  public StubEndpoint(ServerSocketFactory factory) {
    try {
      listener = factory.createServerSocket(0, 512, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  /** Plays the scripts in turn, and the last one from then on. */
  public StubEndpoint plays(Script... scripts) {
    AtomicInteger turn = new AtomicInteger();
    script =
        exchange -> scripts[Math.min(turn.getAndIncrement(), scripts.length - 1)].play(exchange);
    return this;
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + port() + path;
  }

  public List<Received> requests() {
    return List.copyOf(received);
  }

  public Received lastRequest() {
    List<Received> all = requests();
    return all.get(all.size() - 1);
  }

  public int connections() {
    return sockets.size();
  }

  /** How many clients left while a script was still answering them. */
  public int hangUps() {
    return hangUps.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        sockets.add(socket);
        threads.execute(() -> serve(socket));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private void serve(Socket socket) {
    boolean answering = false;
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      while (!socket.isClosed()) {
        Received request = read(in);
        received.add(request);
        answering = true;
        script.play(new StubExchange(request, socket));
        answering = false;
      }
    } catch (IOException e) {
      hangUps.addAndGet(answering ? 1 : 0);
    }
  }

  private static Received read(InputStream in) throws IOException {
    String[] start = line(in).split(" ");
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = line(in); !line.isEmpty(); line = line(in)) {
      String[] header = line.split(":", 2);
      headers.put(header[0], header[1].strip());
    }
    byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("Content-Length", "0")));
    return new Received(start[0], start[1], headers, new String(body, UTF_8));
  }

  private static String line(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.write(next);
    }
    return line.toString(ISO_8859_1).strip();
  }
}
