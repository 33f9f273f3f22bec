package org.sqlib.operation;

import java.util.Optional;

/**
 * A response that is JSON, unless the caller's {@code Accept} asks for another form that it has.
 */
public interface Negotiable {
  /** The other form, as an {@link Answer} or a {@link Download}; {@code accept} may be empty. */
  Optional<Object> as(String accept);
}
