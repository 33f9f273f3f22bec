package org.sqlib.auth;

import java.util.UUID;
import java.util.regex.Pattern;
import org.sqlib.spi.SqlibException;

/** The names that grants are made out to. The prefix keeps a user from passing for a group. */
final class Subjects {
  static final String KEY = "key:";
  static final String ADMIN_KEY = KEY + "admin";

  private static final Pattern SUBJECT = Pattern.compile("(user|group|key):\\P{Cc}{1,500}");

  private Subjects() {}

  static String user(String sub) {
    return "user:" + sub;
  }

  static String group(String name) {
    return "group:" + name;
  }

  static String key(UUID id) {
    return KEY + id;
  }

  static boolean isSubject(String text) {
    return SUBJECT.matcher(text).matches();
  }

  static String checked(String text) {
    if (!isSubject(text)) {
      throw SqlibException.invalid(
          "subject must be user:<the token's sub>, group:<name>, or the subject of a key.");
    }
    return text;
  }
}
