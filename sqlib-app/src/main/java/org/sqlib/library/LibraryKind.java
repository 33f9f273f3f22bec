package org.sqlib.library;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.spi.Description;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityRows.Head;
import org.sqlib.store.Store;

/** A library: the unit of ownership, prefixes and publishing. */
public final class LibraryKind implements EntityKind<LibraryKind.Definition> {
  public static final Naming NAMING = new Naming("library", "libraries");

  private static final int MAX_SLUG_LENGTH = 40;
  private static final Pattern SLUG = Pattern.compile("[a-z0-9]+(-[a-z0-9]+)*");
  private static final Pattern PREFIX = Pattern.compile("(\\p{L}([\\p{L}0-9_.-]*[\\p{L}0-9_-])?)?");
  private static final Pattern NOT_IN_IRI = Pattern.compile("[\\x00-\\x20<>\"{}|^`\\\\]");

  /** What a library is created with. */
  public record Definition(
      String name,
      @Nullable String description,
      @Nullable String slug,
      @Nullable String defaultBackend,
      @Description("Its queries may use these undeclared") @Nullable Map<String, String> prefixes,
      @Description("Publish every query as a tool") @Nullable Boolean publishAll,
      @Nullable Boolean requireTests) {}

  private final Store store;
  private final Lookup lookup;

  public LibraryKind(Store store, Lookup lookup) {
    this.store = store;
    this.lookup = lookup;
  }

  public static Map<String, String> prefixesOf(Entity library) {
    Map<String, String> prefixes = new LinkedHashMap<>();
    for (var prefix : library.definition().path("prefixes").properties()) {
      prefixes.put(prefix.getKey(), prefix.getValue().asText());
    }
    return prefixes;
  }

  @Override
  public Naming naming() {
    return NAMING;
  }

  @Override
  public Class<Definition> definitionType() {
    return Definition.class;
  }

  @Override
  public boolean isMember() {
    return false;
  }

  @Override
  public void requireChangeable(Caller caller, Entity entity) {
    Lookup.require(caller, LibraryRight.ADMIN, entity.id());
  }

  @Override
  public void conceal(Caller caller, Entity entity, ObjectNode definition) {
    DefaultBackend.conceal(caller, definition);
  }

  @Override
  public Defined define(Caller caller, Definition sent, @Nullable Entity existing) {
    if (existing == null) {
      caller.requireAdministrator("create a library");
    }
    Map<String, String> prefixes = sent.prefixes() == null ? Map.of() : sent.prefixes();
    prefixes.forEach(LibraryKind::checkPrefix);
    Set<String> references = DefaultBackend.check(caller, lookup, sent.defaultBackend(), existing);
    String slug = slug(sent, existing);
    var stored =
        new Definition(
            sent.name(),
            sent.description(),
            slug,
            sent.defaultBackend(),
            prefixes,
            sent.publishAll(),
            sent.requireTests());
    return new Defined(new Head(sent.name(), null, slug, stored), references);
  }

  private String slug(Definition sent, @Nullable Entity existing) {
    String wanted = sent.slug();
    if (existing != null
        && existing.slug() != null
        && (wanted == null || wanted.equals(existing.slug()))) {
      return existing.slug();
    }
    return store.change(
        rows -> {
          rows.entities().lockNames("slug");
          return wanted == null ? freeSlugFor(sent.name()) : checked(wanted);
        });
  }

  private String checked(String slug) {
    if (slug.length() > MAX_SLUG_LENGTH || !SLUG.matcher(slug).matches()) {
      throw SqlibException.invalid(
          "'slug' must be at most %d lower-case letters, digits and single hyphens, such as 'my-library'."
              .formatted(MAX_SLUG_LENGTH));
    }
    if (store.entity(slug).isPresent()) {
      throw new SqlibException(
          ErrorCode.CONFLICT, "The slug '" + slug + "' is taken. Choose another.");
    }
    return slug;
  }

  private String freeSlugFor(String name) {
    String plain =
        Normalizer.normalize(name, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-");
    // Room is left for a number that tells equal names apart.
    String stem =
        plain.substring(0, Math.min(plain.length(), MAX_SLUG_LENGTH - 8)).replaceAll("^-|-$", "");
    String first = stem.isEmpty() ? "library" : stem;
    String slug = first;
    for (int number = 2; store.entity(slug).isPresent(); number++) {
      slug = first + "-" + number;
    }
    return slug;
  }

  private static void checkPrefix(String prefix, String iri) {
    if (!PREFIX.matcher(prefix).matches()) {
      throw SqlibException.invalid(
          "'" + prefix + "' cannot be a prefix. Send a name such as 'foaf', without the colon.");
    }
    if (NOT_IN_IRI.matcher(iri).find() || !isAbsolute(iri)) {
      throw SqlibException.invalid(
          "The prefix '" + prefix + "' must stand for an absolute IRI, without angle brackets.");
    }
  }

  private static boolean isAbsolute(String iri) {
    try {
      // A namespace such as "urn:example:" is a whole IRI only with a local name.
      return !IRIx.create(iri + "a").isRelative();
    } catch (IRIException e) {
      return false;
    }
  }
}
