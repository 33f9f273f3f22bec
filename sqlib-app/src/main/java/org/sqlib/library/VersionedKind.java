package org.sqlib.library;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.sqlib.access.Caller;
import org.sqlib.operation.RawBody;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/**
 * A kind with immutable numbered versions. It adds only its content and how to check it.
 *
 * @param <C> the record that a version is saved from, without {@code comment}
 */
public interface VersionedKind<D, C> extends EntityKind<D> {
  Class<C> contentType();

  /** Checks content. Runs before the transaction, so it may take its time. */
  Content accept(Caller caller, Entity entity, C content);

  /** The media types that can be the body of a save, in place of JSON. */
  default List<String> rawMediaTypes() {
    return List.of();
  }

  default Content acceptRaw(Caller caller, Entity entity, RawBody body) {
    throw new UnsupportedOperationException(naming().kind() + " lists no raw media types");
  }

  /** Refuses a URL parameter that is neither the kind's own nor common to every save. */
  static void allowParameters(RawBody body, String... own) {
    List<String> known =
        Stream.concat(Stream.of(own), Stream.of("comment", "makeCurrent")).toList();
    for (String name : body.parameters().keySet()) {
      if (!known.contains(name)) {
        throw SqlibException.invalid(
            "Unknown parameter '" + name + "'. The parameters are " + known + ".");
      }
    }
  }

  /** Refuses a version that must not become current. Runs in the transaction. */
  default void checkPromotion(Caller caller, Entity entity, Version version) {}

  /** Adds to the view of a single version what is not kept in its content. */
  default void expand(Version version, ObjectNode view) {}

  default String saveDescription() {
    return "Save the next version of a " + naming().noun() + ".";
  }
}
