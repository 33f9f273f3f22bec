package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SealerTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  record Note(String text) {}

  private final Note note = new Note("für niemanden");
  private final String sealed = sealer("key", "note", NOW).seal(note, NOW.plusSeconds(60));

  private static Sealer<Note> sealer(String key, String purpose, Instant now) {
    return new Sealer<>(new Secret(key), purpose, Note.class, Clock.fixed(now, ZoneOffset.UTC));
  }

  @Test
  void opensOnlyWithTheSameKeyAndPurposeAndInTime() {
    assertThat(sealer("key", "note", NOW.plusSeconds(59)).open(sealed)).contains(note);
    assertThat(sealer("key", "note", NOW.plusSeconds(60)).open(sealed)).isEmpty();
    assertThat(sealer("other key", "note", NOW).open(sealed)).isEmpty();
    assertThat(sealer("key", "code", NOW).open(sealed)).isEmpty();
  }

  @Test
  void damageNeverOpensAsSomethingElseAndNeverThrows() {
    Sealer<Note> sealer = sealer("key", "note", NOW);
    Random random = new Random(5);
    int refused = 0;
    for (int at = 0; at < sealed.length(); at++) {
      String changed =
          sealed.substring(0, at) + (char) (32 + random.nextInt(95)) + sealed.substring(at + 1);
      // Base64 has spare bits, so a few changes leave the bytes as they were.
      assertThat(sealer.open(changed).orElse(note)).isEqualTo(note);
      refused += sealer.open(changed).isEmpty() ? 1 : 0;
      assertThat(sealer.open(sealed.substring(0, at))).isEmpty();
    }
    assertThat(refused).isGreaterThan(sealed.length() * 9 / 10);
  }
}
