package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Grants;
import org.sqlib.access.LibraryRight;

class HeldGrantsTest {
  private static final List<String> IDS = List.of("1", "2", "3");

  private static Grant grant(Right right, String id, String covered) {
    boolean onBackend = right.onBackend().isPresent();
    return new Grant(
        "grant",
        "user:ada",
        onBackend ? null : "L" + id,
        onBackend ? "B" + id : null,
        List.of(right),
        right.namesLibraries() ? List.of("L" + covered) : List.of(),
        "test",
        Instant.EPOCH);
  }

  /** Every question that is answered yes. */
  private static Set<String> allowed(Grant... held) {
    Grants grants = HeldGrants.sum(List.of(held));
    Set<String> allowed = new HashSet<>();
    for (String id : IDS) {
      for (LibraryRight right : LibraryRight.values()) {
        if (grants.allows(right, "L" + id)) {
          allowed.add(right + " L" + id);
        }
      }
      for (BackendRight right : BackendRight.values()) {
        List<String> libraries = new ArrayList<>();
        if (right.wireName().endsWith("saved")) {
          IDS.forEach(library -> libraries.add("L" + library));
        }
        libraries.add(null);
        libraries.stream()
            .filter(library -> grants.allows(right, "B" + id, library))
            .forEach(library -> allowed.add(right + " B" + id + " " + library));
      }
    }
    return allowed;
  }

  @Test
  void eachRightAllowsExactlyWhatItSays() {
    assertThat(allowed()).isEmpty();
    assertThat(allowed(grant(Right.READ, "1", ""))).containsOnly("READ L1");
    assertThat(allowed(grant(Right.EXECUTE, "1", ""))).containsOnly("EXECUTE L1");
    assertThat(allowed(grant(Right.WRITE, "1", "")))
        .containsOnly("READ L1", "EXECUTE L1", "WRITE L1");
    assertThat(allowed(grant(Right.ADMIN, "1", "")))
        .containsOnly("READ L1", "EXECUTE L1", "WRITE L1", "ADMIN L1");
    assertThat(allowed(grant(Right.QUERY_SAVED, "1", "2"))).containsOnly("QUERY_SAVED B1 L2");
    assertThat(allowed(grant(Right.UPDATE_SAVED, "1", "2"))).containsOnly("UPDATE_SAVED B1 L2");
    assertThat(allowed(grant(Right.QUERY_ADHOC, "1", "")))
        .contains("QUERY_ADHOC B1 null", "QUERY_SAVED B1 L3")
        .allMatch(question -> question.matches("QUERY_\\w+ B1 .*"));
  }

  @Test
  void grantsOnlyAddUp() {
    Random random = new Random(5);
    List<Right> rights = List.copyOf(EnumSet.complementOf(EnumSet.of(Right.ADMINISTRATOR)));
    for (int round = 0; round < 300; round++) {
      Grant[] grants = new Grant[1 + random.nextInt(6)];
      Set<String> union = new HashSet<>();
      for (int i = 0; i < grants.length; i++) {
        Right right = rights.get(random.nextInt(rights.size()));
        grants[i] = grant(right, IDS.get(random.nextInt(3)), IDS.get(random.nextInt(3)));
        union.addAll(allowed(grants[i]));
      }
      assertThat(allowed(grants)).isEqualTo(union);
    }
  }
}
