package org.sqlib.auth.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientTest {
  private final Client client =
      new Client(
          "Agent",
          List.of(
              "https://app.example.org/back",
              "http://127.0.0.1/back",
              "http://[::1]:1/six?a=b",
              "http://app.example.org/plain",
              "javascript:alert(1)"));

  @ParameterizedTest
  @CsvSource({
    "https://app.example.org/back, true",
    "http://127.0.0.1/back, true",
    "http://127.0.0.1:49152/back, true",
    "http://[::1]:2/six?a=b, true",
    "https://app.example.org:8443/back, false",
    "https://app.example.org/back/, false",
    "https://app.example.org/back?x=1, false",
    "https://app.example.org/back#x, false",
    "https://APP.example.org/back, false",
    "https://app.example.org.example.net/back, false",
    "http://localhost:49152/back, false",
    "http://127.0.0.1:49152/other, false",
    "http://[::1]:2/six, false",
    "http://127.0.0.1:1@example.net/back, false",
    "http://user@127.0.0.1/back, false",
    "http://app.example.org/plain, false",
    "javascript:alert(1), false"
  })
  void redirectsMatchExactlyButForALoopbackPort(String requested, boolean allowed) {
    assertThat(client.redirectsTo(requested)).isEqualTo(allowed);
  }
}
