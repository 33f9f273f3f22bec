package org.sqlib.srl.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.io.output.StringBuilderWriter;
import org.apache.jena.atlas.io.AWriter;
import org.apache.jena.atlas.io.IO;
import org.apache.jena.riot.out.NodeFormatter;
import org.apache.jena.riot.out.NodeFormatterNT;

/**
 * Writes rows as N-Triples, formatting each term only once. The system takes about as long to write
 * a buffer as we take to fill one, so the two go on side by side.
 */
final class NTriplesWriter {
  private static final int BUFFER_BYTES = 1 << 18;
  private static final int ROWS_AT_ONCE = 16;
  private static final int END_BYTES = ".\n".length();

  private final Dictionary terms;
  private final OutputStream out;
  private final byte[][] formatted;
  private final NodeFormatter formatter = new NodeFormatterNT();
  private final StringBuilder scratch = new StringBuilder();
  private final AWriter toScratch = IO.wrap(new StringBuilderWriter(scratch));
  private byte[] buffer = new byte[BUFFER_BYTES];
  private byte[] beingWritten = new byte[BUFFER_BYTES];
  private final ExecutorService writer = Executors.newSingleThreadExecutor();
  private Future<?> lastWrite = CompletableFuture.completedFuture(null);
  private int filled;

  NTriplesWriter(Dictionary terms, OutputStream out) {
    this.terms = terms;
    this.out = out;
    formatted = new byte[terms.size()][];
  }

  /** Writes the rows from {@code firstRow} on, and flushes the stream. */
  void write(TripleTable graph, int firstRow) throws IOException {
    try {
      for (int row = firstRow; row < graph.size(); row += ROWS_AT_ONCE) {
        lines(graph, row, row + Math.min(ROWS_AT_ONCE, graph.size() - row));
      }
      makeRoom(0);
      awaitLastWrite();
    } finally {
      writer.shutdown();
    }
    out.flush();
  }

  /** Java compiles a method that is called often much sooner than a loop that is entered once. */
  private void lines(TripleTable graph, int from, int to) throws IOException {
    for (int row = from; row < to; row++) {
      line(text(graph.subject(row)), text(graph.predicate(row)), text(graph.object(row)));
    }
  }

  private void line(byte[] subject, byte[] predicate, byte[] object) throws IOException {
    int length = subject.length + predicate.length + object.length + END_BYTES;
    if (length > buffer.length - filled) {
      makeRoom(length);
    }
    System.arraycopy(subject, 0, buffer, filled, subject.length);
    System.arraycopy(predicate, 0, buffer, filled + subject.length, predicate.length);
    filled += length;
    System.arraycopy(object, 0, buffer, filled - END_BYTES - object.length, object.length);
    buffer[filled - 2] = '.';
    buffer[filled - 1] = '\n';
  }

  private void makeRoom(int length) throws IOException {
    awaitLastWrite();
    byte[] full = buffer;
    int count = filled;
    buffer = length > beingWritten.length ? new byte[length] : beingWritten;
    beingWritten = full;
    filled = 0;
    lastWrite =
        writer.submit(
            () -> {
              out.write(full, 0, count);
              return count;
            });
  }

  private void awaitLastWrite() throws IOException {
    try {
      Uninterruptibles.getUninterruptibly(lastWrite);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    }
  }

  private byte[] text(int term) {
    byte[] text = formatted[term];
    return text == null ? format(term) : text;
  }

  private byte[] format(int term) {
    scratch.setLength(0);
    formatter.format(toScratch, terms.node(term));
    toScratch.flush();
    formatted[term] = scratch.append(' ').toString().getBytes(UTF_8);
    return formatted[term];
  }
}
