package org.sqlib.discovery.schema;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;

/** Descriptions laid over entities and terms. They are kept apart, so a new profile spares them. */
public final class Notes {
  /** What has been said of one thing. */
  public record Note(
      @Nullable String description,
      @Nullable String longDescription,
      @Nullable String modelDescription,
      boolean hidden) {
    public static final Note NONE = new Note(null, null, null, false);

    /** A person's words win over the thing's own, and those over a model's. */
    public @Nullable String over(@Nullable String own) {
      if (description != null) {
        return description;
      }
      return own == null || own.isBlank() ? modelDescription : own;
    }

    /** True, or absent. */
    public @Nullable Boolean isModelWrittenOver(@Nullable String own) {
      boolean isBare = description == null && (own == null || own.isBlank());
      return (isBare && modelDescription != null) ? true : null;
    }
  }

  private final Store store;

  public Notes(Store store) {
    this.store = store;
  }

  /** The notes in a library, by entity id, or on a backend, by its id and its terms' IRIs. */
  public Map<String, Note> in(String scopeId) {
    record Key(String scopeId) {}
    return store.cached(new Key(scopeId), () -> load(scopeId));
  }

  /** An absent value is left as it is, and an empty one clears the overlay. */
  public void write(Entity entity, String term, Note changes, @Nullable Boolean hidden) {
    store.transaction(
        handle -> {
          store.changed(entity);
          return handle
              .createUpdate(
                  """
                  INSERT INTO catalog_note AS note
                  VALUES (:id, :term, nullif(:short, ''), nullif(:long, ''), :model, coalesce(:hidden, false))
                  ON CONFLICT (entity_id, term) DO UPDATE SET
                    description = nullif(coalesce(:short, note.description), ''),
                    long_description = nullif(coalesce(:long, note.long_description), ''),
                    model_description = coalesce(:model, note.model_description),
                    hidden = coalesce(:hidden, note.hidden)""")
              .bind("id", entity.id())
              .bind("term", term)
              .bind("short", changes.description())
              .bind("long", changes.longDescription())
              .bind("model", changes.modelDescription())
              .bind("hidden", hidden)
              .execute();
        });
  }

  private Map<String, Note> load(String scopeId) {
    return store.read(
        handle ->
            handle
                .select(
                    """
                    SELECT note.* FROM catalog_note note JOIN entity ON entity.id = note.entity_id
                    WHERE entity.id = ? OR entity.library_id = ?""",
                    scopeId,
                    scopeId)
                .reduceResultSet(
                    new HashMap<String, Note>(),
                    (notes, row, unused) -> {
                      String term = row.getString("term");
                      notes.put(
                          term.isEmpty() ? row.getString("entity_id") : term,
                          new Note(
                              row.getString("description"),
                              row.getString("long_description"),
                              row.getString("model_description"),
                              row.getBoolean("hidden")));
                      return notes;
                    }));
  }
}
