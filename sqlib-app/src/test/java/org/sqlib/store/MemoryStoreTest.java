package org.sqlib.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.sqlib.TestServer;
import org.sqlib.store.EntityRows.Head;

/** The rows in memory must answer as PostgreSQL's do, or {@code sqlib test DIR} would mislead. */
class MemoryStoreTest {
  private static final class Undo extends RuntimeException {}

  private static final List<String> KINDS = List.of("query", "tag");

  @Test
  void answersAsTheDatabaseDoes() {
    String library = Ids.mint("library");
    List<String> inMemory =
        Store.inMemory(ChangeFeed.unconnected()).change(rows -> exercise(rows, library));
    List<String> inDatabase = new ArrayList<>();
    assertThatThrownBy(
            () ->
                TestServer.shared()
                    .services()
                    .store
                    .change(
                        rows -> {
                          inDatabase.addAll(exercise(rows, library));
                          throw new Undo();
                        }))
        .isInstanceOf(Undo.class);

    assertThat(inMemory).hasSizeGreaterThan(1000).hasSameSizeAs(inDatabase);
    for (int at = 0; at < inMemory.size(); at++) {
      assertThat(inMemory.get(at)).as("answer %d", at).isEqualTo(inDatabase.get(at));
    }
  }

  @Test
  void refusesToBeReadAfterAChangeThatItCannotUndo() {
    Store store = Store.inMemory(ChangeFeed.unconnected());
    assertThatThrownBy(
            () ->
                store.change(
                    rows -> {
                      throw new Undo();
                    }))
        .isInstanceOf(Undo.class);

    assertThatThrownBy(() -> store.entity("any")).hasMessageContaining("failed part-way");
  }

  /** Makes seeded changes, and gives all that could be seen after each. */
  private static List<String> exercise(Rows rows, String library) {
    Random random = new Random(11);
    EntityRows heads = rows.entities();
    VersionRows versions = rows.versions();
    heads.insert(library, "library", new Head("Rows", null, "memory-store", Map.of()), "me");
    List<String> ids = new ArrayList<>();
    Map<String, String> labels = new HashMap<>();
    List<Object> seen = new ArrayList<>();
    for (int step = 0; step < 150; step++) {
      String kind = KINDS.get(random.nextInt(KINDS.size()));
      Head head = new Head("name " + step, library, null, Map.of("step", step));
      if (ids.size() < 3 || random.nextInt(5) == 0) {
        String id = "urn:sqlib:" + kind + ":" + new UUID(random.nextLong(), random.nextLong());
        ids.add(heads.insert(id, kind, head, "me").id());
      }
      String id = ids.get(random.nextInt(ids.size()));
      String other = ids.get(random.nextInt(ids.size()));
      switch (random.nextInt(7)) {
        case 0 -> heads.update(id, head);
        case 1, 2 -> {
          Version added =
              versions.append(
                  heads.lockForChange(id).orElseThrow(),
                  Map.of("text", "v" + step % 3),
                  null,
                  "me");
          labels.put(added.id(), "version of step " + step);
          versions.addChunk(added.id(), 0, ("chunk " + step).getBytes(UTF_8));
          heads.setReferences(added.id(), id, Set.of(other));
        }
        case 3 -> versions.find(id, 1 + random.nextInt(2)).ifPresent(versions::makeCurrent);
        case 4 -> versions.find(id, 1).ifPresent(first -> versions.setComment(first.id(), other));
        case 5 -> heads.setReferences(id, id, random.nextBoolean() ? Set.of() : Set.of(other));
        default -> {
          heads.delete(id);
          ids.remove(id);
        }
      }
      seen.add(heads.find(id));
      seen.add(heads.find("memory-store"));
      seen.add(heads.list(EntityFilter.inLibrary(library, kind), 3, 1));
      seen.add(heads.count(new EntityFilter(null, null, Set.of(library), null)));
      seen.add(new TreeMap<>(heads.revisions(library)));
      seen.add(versions.list(id, 5, random.nextInt(2)));
      seen.add(versions.current(library, kind));
      seen.add(versions.currentMentioning(library, "\"v1\""));
      seen.add(
          versions
              .find(id, 1)
              .flatMap(first -> versions.chunk(first.id(), 0))
              .map(bytes -> new String(bytes, UTF_8)));
      if (ids.contains(other)) {
        seen.add(heads.referrers(other));
        seen.add(heads.list(new EntityFilter(null, library, null, other), 10, 0));
      }
    }
    return seen.stream().map(each -> withoutChance(each.toString(), labels)).toList();
  }

  private static String withoutChance(String text, Map<String, String> labels) {
    for (Map.Entry<String, String> label : labels.entrySet()) {
      text = text.replace(label.getKey(), label.getValue());
    }
    return text.replaceAll("At=[-0-9T:.]+Z", "At");
  }
}
