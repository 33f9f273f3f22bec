package org.sqlib.auth;

import java.security.Principal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whom a checked credential stands for.
 *
 * @param subjects the caller's own subject, then those of their groups
 * @param claims with the groups under {@code groups}, whichever claim they came in
 * @param onlyPaths the endpoints that the credential was issued for; empty is the whole server
 */
public record Identity(
    List<String> subjects, Map<String, Object> claims, Instant expiresAt, Set<String> onlyPaths)
    implements Principal {
  static final String GROUPS = "groups";

  /** Groups that are absent stay absent, so that a parameter bound to them denies the call. */
  static Identity of(
      String subject,
      Map<String, Object> claims,
      @Nullable Object groups,
      Instant expiresAt,
      Set<String> onlyPaths) {
    Map<String, Object> normal = new HashMap<>(claims);
    normal.values().removeIf(value -> value == null);
    normal.remove(GROUPS);
    List<String> subjects = new ArrayList<>(List.of(subject));
    if (groups != null) {
      List<?> listed = groups instanceof List<?> list ? list : List.of(groups);
      List<String> names =
          listed.stream().filter(String.class::isInstance).map(String.class::cast).toList();
      normal.put(GROUPS, names);
      names.forEach(name -> subjects.add(Subjects.group(name)));
    }
    return new Identity(
        List.copyOf(subjects), Collections.unmodifiableMap(normal), expiresAt, onlyPaths);
  }

  @Override
  public String getName() {
    return subjects.get(0);
  }

  boolean isValidAt(String path) {
    return onlyPaths.isEmpty() || onlyPaths.contains(path);
  }
}
