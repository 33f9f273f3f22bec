package org.sqlib.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;

/** Makes, digests and compares values that must not be guessed. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

  private Secrets() {}

  /** 256 random bits in 43 characters that are safe in a URL or a cookie. */
  public static String random() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return BASE64.encodeToString(bytes);
  }

  /** Equality of two digests takes constant time. */
  static HashCode digest(String text) {
    return Hashing.sha256().hashString(text, UTF_8);
  }

  /** SHA-256 in unpadded base64url, which is also PKCE's S256. */
  public static String fingerprint(String text) {
    return BASE64.encodeToString(digest(text).asBytes());
  }

  public static boolean same(String first, String second) {
    return MessageDigest.isEqual(first.getBytes(UTF_8), second.getBytes(UTF_8));
  }
}
