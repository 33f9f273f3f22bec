package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.RunContext;

/** Puts a credential on requests. */
interface SignIn {
  void sign(HttpRequest request, RunContext run);

  /** The strings that no message may contain, should a server echo them. */
  List<String> secrets();

  /** Reports that the server refused this request, and says whether another try could differ. */
  default boolean renewAfter(HttpRequest refused) {
    return false;
  }

  static @Nullable SignIn of(@Nullable Credential credential, CloseableHttpClient http) {
    if (credential == null) {
      return null;
    }
    Credential.Basic basic = credential.basic();
    if (basic != null) {
      String token = basicToken(basic.username(), basic.password());
      return new Fixed(HttpHeaders.AUTHORIZATION, "Basic " + token, token, basic.password());
    }
    String bearer = credential.bearer();
    if (bearer != null) {
      return new Fixed(HttpHeaders.AUTHORIZATION, "Bearer " + bearer, bearer);
    }
    Credential.Header header = credential.header();
    if (header != null) {
      String afterScheme = header.value().substring(header.value().lastIndexOf(' ') + 1);
      return new Fixed(header.name(), header.value(), header.value(), afterScheme);
    }
    return new OAuthSignIn(Objects.requireNonNull(credential.oauth()), http);
  }

  static String basicToken(String username, String password) {
    return Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
  }

  /** A header that never changes. */
  final class Fixed implements SignIn {
    private final String name;
    private final String value;
    private final List<String> secrets;

    Fixed(String name, String value, String... secrets) {
      this.name = name;
      this.value = value;
      this.secrets = List.of(secrets);
    }

    @Override
    public void sign(HttpRequest request, RunContext run) {
      request.setHeader(name, value);
    }

    @Override
    public List<String> secrets() {
      return secrets;
    }
  }
}
