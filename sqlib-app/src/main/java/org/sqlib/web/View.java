package org.sqlib.web;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A self-contained page that a chat host shows beside a tool's result.
 *
 * @param uri holds a hash of the page, because hosts cache by URI
 */
public record View(String name, String uri, String html) {
  /** Asks for no network and no browser permission. Hosts reject a list for the permissions. */
  public static final Map<String, Object> META =
      Map.of(
          "ui",
          Map.of(
              "csp",
              Map.of(
                  "connectDomains",
                  List.of(),
                  "resourceDomains",
                  List.of(),
                  "frameDomains",
                  List.of()),
              "permissions",
              Map.of(),
              "prefersBorder",
              true));

  private static final String SCHEME = "ui://sqlib/";

  public static Optional<View> load(String name) {
    return Asset.load(name + ".view.html")
        .map(page -> new View(name, SCHEME + name + "-" + page.hash(), page.text()));
  }

  /** True with any hash or none: a host may still hold the tool list of an earlier release. */
  public boolean answersTo(String requested) {
    return requested.matches(SCHEME + name + "(-[0-9a-f]+)?");
  }
}
