package org.sqlib.patch;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A patch in a backend's log, without its quads.
 *
 * @param versionId the saved update that it previews
 * @param atomic whether the check and the write are one transaction
 */
record PatchEntry(
    String id,
    String backendId,
    @Nullable String versionId,
    Status status,
    boolean atomic,
    int additionCount,
    int deletionCount,
    String createdBy,
    Instant createdAt,
    @Nullable String appliedBy,
    @Nullable Instant appliedAt,
    @Nullable String revertedBy,
    @Nullable Instant revertedAt) {

  enum Status {
    @JsonProperty("previewed")
    PREVIEWED,
    /** Being written, or the store's answer was lost. */
    @JsonProperty("uncertain")
    UNCERTAIN,
    @JsonProperty("applied")
    APPLIED,
    @JsonProperty("reverted")
    REVERTED
  }
}
