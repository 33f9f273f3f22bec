package org.sqlib.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.sqlib.spi.SqlibException;

/** The text of people's files, and places in it. */
public final class Texts {
  private Texts() {}

  /** Reads UTF-8 so that a byte order mark and CRLF make no difference. */
  public static String decode(byte[] bytes) {
    try {
      return normalise(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw SqlibException.invalid("The file is not UTF-8. Save it as UTF-8.");
    }
  }

  static String normalise(String text) {
    return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\r\n", "\n");
  }

  /** The same error, led by {@code file:line:column} as far as they are known. */
  public static SqlibException at(String file, SqlibException error) {
    Object line = error.fields().get("line");
    Object column = error.fields().get("column");
    return error.in(line == null ? file : file + ":" + line + ":" + (column == null ? 1 : column));
  }
}
