package org.sqlib.auth.proxy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sqlib.auth.PublicUrls;

/** A query string or a form, read by OAuth's rules: empty is absent, and nothing comes twice. */
record Parameters(Map<String, List<String>> values) {
  Optional<String> optional(String name) {
    List<String> sent = values.getOrDefault(name, List.of());
    if (sent.size() > 1) {
      throw OAuthError.invalidRequest("Send " + name + " only once.");
    }
    return sent.stream().filter(value -> value != null && !value.isEmpty()).findFirst();
  }

  String required(String name) {
    return optional(name).orElseThrow(() -> OAuthError.invalidRequest(name + " is required."));
  }

  /** The path of the endpoint that {@code resource} names, if one was sent. */
  Optional<String> resourcePath(PublicUrls urls) {
    return optional("resource")
        .map(
            resource ->
                urls.mcpPathOf(resource)
                    .orElseThrow(
                        () ->
                            new OAuthError(
                                "invalid_target",
                                "resource must be " + urls.mcp() + ", or that and /{slug}.")));
  }
}
