package org.sqlib.plugin.remote;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/** One way to sign in, and the URLs, with everything below them, that it may be sent to. */
public record Credential(
    List<String> urls,
    @Nullable Basic basic,
    @Nullable String bearer,
    @Nullable Header header,
    @Nullable ClientCredentials oauth) {

  public Credential {
    if (Stream.of(basic, bearer, header, oauth).filter(Objects::nonNull).count() != 1) {
      throw SqlibException.invalid("Give exactly one of basic, bearer, header and oauth.");
    }
    if (urls.isEmpty()) {
      throw SqlibException.invalid("List in urls where the credential may be sent.");
    }
    urls.forEach(url -> Urls.parse("urls", url));
    if (bearer != null) {
      requireOneLine("bearer", bearer);
    }
  }

  @Override
  public String toString() {
    return "Credential" + urls;
  }

  static void requireOneLine(String field, String value) {
    if (!value.matches("[!-~]([ -~]*[!-~])?")) {
      throw SqlibException.invalid(
          field + " must be printable ASCII, with no line break and no space at either end.");
    }
  }

  /** HTTP Basic authentication. */
  public record Basic(String username, String password) {
    @Override
    public String toString() {
      return "Basic[" + username + "]";
    }
  }

  /** A header of the store's own, such as an API key. */
  public record Header(String name, String value) {
    public Header {
      if (!name.matches("[A-Za-z0-9_-]+")) {
        throw SqlibException.invalid("name must be a header's name, such as X-Api-Key.");
      }
      requireOneLine("value", value);
    }

    @Override
    public String toString() {
      return "Header[" + name + "]";
    }
  }

  /** OAuth 2.0's client credentials grant. */
  public record ClientCredentials(
      String tokenUrl, String clientId, String clientSecret, @Nullable String scope) {
    public ClientCredentials {
      Urls.parse("tokenUrl", tokenUrl);
    }

    @Override
    public String toString() {
      return "ClientCredentials[" + clientId + "]";
    }
  }
}
