package org.sqlib.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.sqlib.limits.Headroom;
import org.sqlib.spi.SqlibException;

/**
 * Strict UTF-8 that says where it is broken. It throws only unchecked exceptions, because Jena
 * takes an IOException for the end of the text. Closing it leaves the stream open.
 */
final class Utf8Text extends Reader {
  // Valid UTF-8 never decodes to half a surrogate pair, so one can mark the place of a bad byte.
  private static final char BAD_BYTE = (char) 0xDC00;

  private final InputStream input;
  private @Nullable Reader decoded;
  private @Nullable RuntimeException failure;
  private long line = 1;
  private long column = 1;
  private char previous;
  private long sinceStatement;

  Utf8Text(InputStream input) {
    this.input = input;
  }

  @Override
  public int read(char[] buffer, int offset, int length) {
    try {
      int count = decoded().read(buffer, offset, length);
      for (int i = offset; i < offset + count; i++) {
        advance(buffer[i]);
      }
      if (sinceStatement > Headroom.LONGEST_TERM) {
        throw Headroom.tooLarge(
                "One statement or JSON-LD document has more than %d characters"
                    .formatted(Headroom.LONGEST_TERM))
            .with("line", line);
      }
      return count;
    } catch (IOException broken) {
      failure = new UncheckedIOException(broken);
      throw failure;
    } catch (RuntimeException thrown) {
      failure = thrown;
      throw thrown;
    }
  }

  private Reader decoded() throws IOException {
    if (decoded == null) {
      decoded =
          new InputStreamReader(
              BOMInputStream.builder().setInputStream(input).get(),
              UTF_8
                  .newDecoder()
                  .onMalformedInput(CodingErrorAction.REPLACE)
                  .replaceWith(String.valueOf(BAD_BYTE)));
    }
    return decoded;
  }

  private void advance(char character) {
    if (character == BAD_BYTE && !Character.isHighSurrogate(previous)) {
      throw SqlibException.syntax(
          "The text is not valid UTF-8 at line %d, column %d. Save it as UTF-8."
              .formatted(line, column),
          line,
          column);
    }
    previous = character;
    column++;
    if (character == '\n') {
      line++;
      column = 1;
    }
    // Leading empty lines are free: they stand for those that NTriplesLines has read.
    if (sinceStatement > 0 || character != '\n') {
      sinceStatement++;
    }
  }

  void statementEnded() {
    sinceStatement = 0;
  }

  void rethrowFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() {}
}
