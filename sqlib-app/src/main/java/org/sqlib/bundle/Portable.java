package org.sqlib.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.sqlib.bundle.Inventory.Entry;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.library.LibraryKind;
import org.sqlib.store.Entity;
import org.sqlib.store.Ids;
import org.sqlib.store.Version;

/** Puts what a server stores into a bundle's terms. */
final class Portable {
  static final String PREFIXES = "prefixes";

  private final Shelves shelves;
  private final Inventory inventory;
  private final Map<String, String> sharedBackendNames = new HashMap<>();

  Portable(Shelves shelves, Inventory inventory) {
    this.shelves = shelves;
    this.inventory = inventory;
  }

  ObjectNode library() {
    return withNames(inventory.visibleDefinition(inventory.library()));
  }

  /** With its current version and the wanted others. */
  Item item(Entry entry, IntPredicate wanted) {
    Entity entity = inventory.entity(entry);
    Integer current = entity.currentVersion();
    List<Revision> versions =
        IntStream.rangeClosed(1, entity.lastVersion())
            .filter(number -> wanted.test(number) || Integer.valueOf(number).equals(current))
            .mapToObj(number -> shelves.store().version(entity.id(), number).orElseThrow())
            .map(version -> revision(entry.kind(), version))
            .toList();
    ObjectNode head = inventory.visibleDefinition(entity).remove(List.of("name", "isPartOf"));
    return new Item(
        entry.kind(), entry.name(), entry.namesake(), withNames(head), versions, current, null);
  }

  private Revision revision(Kind kind, Version version) {
    Boolean draft = version.draft() ? true : null;
    return new Revision(
        version.number(), content(kind, version), version.comment(), draft, null, null);
  }

  ObjectNode content(Kind kind, Version version) {
    ObjectNode content = content(kind, version.content());
    if (kind == Kind.DATA_GRAPH) {
      try (InputStream rdf = shelves.payloads().open(version.id())) {
        content.put(kind.textField(), new String(rdf.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return content;
  }

  /** What saves this content again: the fields that are sent, without those that are derived. */
  ObjectNode content(Kind kind, ObjectNode stored) {
    RecordComponent[] sent = shelves.versioned(kind.wireName()).contentType().getRecordComponents();
    ObjectNode content =
        stored.deepCopy().retain(Arrays.stream(sent).map(RecordComponent::getName).toList());
    if (kind == Kind.QUERY && !stored.path(PREFIXES).isEmpty()) {
      Map<String, String> ofLibrary = LibraryKind.prefixesOf(inventory.library());
      ObjectNode frozen = content.putObject(PREFIXES);
      stored
          .get(PREFIXES)
          .forEachEntry(
              (prefix, iri) -> {
                if (!iri.asText().equals(ofLibrary.get(prefix))) {
                  frozen.set(prefix, iri);
                }
              });
    }
    if (kind == Kind.RULE_SET && content.get(RuleImports.FIELD) instanceof ObjectNode imports) {
      imports.properties().removeIf(pin -> followsFromText(pin.getKey(), pin.getValue().asText()));
    }
    // A YAML version keeps its empty lists, which it may be required to have.
    return kind.textField() == null || (kind == Kind.RULE_SET && !content.has("srl"))
        ? References.map(content, this::nameOf)
        : withNames(content);
  }

  /** Whether saving the text again would pin the import to the same version. */
  private boolean followsFromText(String iri, String versionId) {
    return inventory
        .find(RuleImports.label(iri))
        .filter(entry -> versionId.equals(inventory.entity(entry).currentVersionId()))
        .isPresent();
  }

  ObjectNode withNames(ObjectNode json) {
    return Fingerprint.withoutEmptyFields(References.map(json, this::nameOf));
  }

  /** What has no name that a push would find again keeps its id. */
  private String nameOf(References.Field field, String id) {
    if (field.kind() == Kind.BACKEND && !inventory.isVisible(id)) {
      return id;
    }
    Entry own = inventory.ownerOf(id).orElse(null);
    if (own == null) {
      return sharedBackendNames.computeIfAbsent(id, this::sharedBackendName);
    }
    return Ids.isVersion(id)
        ? own.key() + "@" + shelves.store().version(id).orElseThrow().number()
        : own.key();
  }

  private String sharedBackendName(String id) {
    return shelves
        .store()
        .entity(id)
        .map(Entity::name)
        .filter(name -> inventory.find(Item.label(Kind.BACKEND, name)).isEmpty())
        .filter(
            name ->
                inventory.backendsNamed(name).stream().map(Entity::id).toList().equals(List.of(id)))
        .orElse(id);
  }

  /** The fingerprint of everything that the caller is shown, by label. */
  Map<String, String> fingerprints() {
    Map<String, String> all = Fingerprint.ofAll(new Bundle(library(), List.of()));
    for (Entry entry : inventory.entries()) {
      if (inventory.isShown(entry)) {
        all.put(entry.label(), Fingerprint.of(item(entry, number -> false)));
      }
    }
    return all;
  }
}
