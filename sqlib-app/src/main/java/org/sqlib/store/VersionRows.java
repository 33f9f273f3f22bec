package org.sqlib.store;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Versions, and the chunks of their bulk content. */
public interface VersionRows {
  Optional<Version> find(String id);

  default Optional<Version> find(String entityId, int number) {
    return list(entityId, 1, number - 1).stream().filter(v -> v.number() == number).findFirst();
  }

  /** Oldest first. */
  List<Version> list(String entityId, int limit, int offset);

  /** The current version of every entity of one kind in a library. */
  List<Version> current(String libraryId, String kind);

  /** The current versions in a library whose content, written as JSON, holds this text. */
  List<Version> currentMentioning(String libraryId, String text);

  /** Adds the next version as a draft. */
  Version append(Entity entity, Object content, @Nullable String comment, String createdBy);

  Version makeCurrent(Version version);

  /** For a version that is or once was current, here or where it came from. */
  Version clearDraft(String id);

  Version setComment(String id, @Nullable String comment);

  void addChunk(String versionId, int number, byte[] bytes);

  Optional<byte[]> chunk(String versionId, int number);
}
