package org.sqlib.operations;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Gives a fixed loopback port to the embedded PostgreSQL, which takes a new one at each start. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private volatile int target;

  Relay() throws IOException {
    new Thread(this::serve).start();
  }

  int port() {
    return listener.getLocalPort();
  }

  /** With 0, new connections are closed at once. */
  void leadTo(int port) {
    target = port;
  }

  private void serve() {
    while (!listener.isClosed()) {
      try {
        join(listener.accept(), target);
      } catch (IOException e) {
        // The client sees its connection close, as it would without a relay.
      }
    }
  }

  private static void join(Socket client, int port) throws IOException {
    if (port == 0) {
      client.close();
      return;
    }
    try {
      Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
      new Thread(() -> copy(client, server)).start();
      new Thread(() -> copy(server, client)).start();
    } catch (IOException e) {
      client.close();
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // Either side left, and now both are closed.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
