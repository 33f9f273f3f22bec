package org.sqlib.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Escapes and encodes text into a buffer in one pass. */
final class Output {
  // Most answers are small, and allocating is a large part of what they cost.
  private static final int FIRST_CAPACITY = 2048;
  private static final int CAPACITY = 8 * 1024;
  private static final int MAX_BYTES_PER_CHARACTER = 8;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Recurring(String text, Escaping escaping, byte[] bytes) {}

  private final OutputStream stream;
  private final @Nullable Recurring[] recurring = new Recurring[16];
  private long drains;
  private byte[] buffer = new byte[FIRST_CAPACITY];
  private int size;

  Output(OutputStream stream) {
    this.stream = stream;
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  Output put(char ascii) throws IOException {
    if (size == buffer.length) {
      makeRoom();
    }
    buffer[size++] = (byte) ascii;
    return this;
  }

  Output put(byte[] bytes) throws IOException {
    if (bytes.length > buffer.length - size) {
      return putInPieces(bytes);
    }
    System.arraycopy(bytes, 0, buffer, size, bytes.length);
    size += bytes.length;
    return this;
  }

  private Output putInPieces(byte[] bytes) throws IOException {
    for (int done = 0; done < bytes.length; ) {
      if (size == buffer.length) {
        makeRoom();
      }
      int count = Math.min(bytes.length - done, buffer.length - size);
      System.arraycopy(bytes, done, buffer, size, count);
      size += count;
      done += count;
    }
    return this;
  }

  Output put(String text) throws IOException {
    return put(text, Escaping.NONE);
  }

  @SuppressWarnings("deprecation") // That getBytes is right for ASCII, and makes no array.
  Output put(String text, Escaping escaping) throws IOException {
    if (text.length() > buffer.length - size || !escaping.isAllPlain(text)) {
      return putEscaped(text, escaping);
    }
    text.getBytes(0, text.length(), buffer, size);
    size += text.length();
    return this;
  }

  private Output putEscaped(String text, Escaping escaping) throws IOException {
    int next = 0;
    while (next < text.length()) {
      if (buffer.length - size < MAX_BYTES_PER_CHARACTER) {
        makeRoom();
      }
      next = putPlain(text, next, escaping);
      if (next < text.length() && buffer.length - size >= MAX_BYTES_PER_CHARACTER) {
        next = putSpecial(text, next, escaping);
      }
    }
    return this;
  }

  /** The same for one of a few string objects that come again and again, such as datatypes. */
  @SuppressWarnings("ReferenceEquality") // Comparing the characters is the cost to be saved.
  Output putRecurring(String text, Escaping escaping) throws IOException {
    int slot = text.hashCode() & (recurring.length - 1);
    Recurring known = recurring[slot];
    if (known != null && known.text == text && known.escaping == escaping) {
      return put(known.bytes);
    }
    int start = size;
    long drainsBefore = drains;
    put(text, escaping);
    if (drains == drainsBefore) {
      recurring[slot] = new Recurring(text, escaping, Arrays.copyOfRange(buffer, start, size));
    }
    return this;
  }

  /** Copies characters that stand for themselves while there is room; returns where it stopped. */
  private int putPlain(String text, int start, Escaping escaping) {
    byte[] bytes = buffer;
    int shift = size - start;
    int end = Math.min(text.length(), bytes.length - shift);
    int next = start;
    for (; next < end; next++) {
      char character = text.charAt(next);
      if (!escaping.isPlain(character)) {
        break;
      }
      bytes[next + shift] = (byte) character;
    }
    size = next + shift;
    return next;
  }

  private int putSpecial(String text, int index, Escaping escaping) throws IOException {
    int codePoint = text.codePointAt(index);
    if (Escaping.needsCare(codePoint)) {
      put(escaping.escape((char) codePoint));
    } else {
      int trailing = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
      buffer[size++] = (byte) ((0xFF80 >> trailing) | (codePoint >> (6 * trailing)));
      while (--trailing >= 0) {
        buffer[size++] = (byte) (0x80 | ((codePoint >> (6 * trailing)) & 0x3F));
      }
    }
    return index + Character.charCount(codePoint);
  }

  private void makeRoom() throws IOException {
    if (buffer.length < CAPACITY) {
      buffer = Arrays.copyOf(buffer, buffer.length * 4);
    } else {
      drain();
    }
  }

  void drain() throws IOException {
    stream.write(buffer, 0, size);
    size = 0;
    drains++;
  }
}
