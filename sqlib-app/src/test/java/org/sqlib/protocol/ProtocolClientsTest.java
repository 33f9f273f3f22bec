package org.sqlib.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import org.apache.jena.sparql.exec.http.QueryExecHTTP;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** What real clients do, beyond the W3C's tests. */
class ProtocolClientsTest {
  private static final String TEXT = "SELECT ?s { ?s <a:name> 'Tromsø 😀' }";
  private static final Api API = TestServer.shared().api();
  private static final Api FORM = API.with("Content-Type", "application/x-www-form-urlencoded");
  private static final Api DIRECT = API.with("Content-Type", "application/sparql-query");

  private static String backend;
  private static String path;

  @BeforeAll
  static void createBackend() {
    backend =
        API.memoryBackend(API.dataGraph(API.library("Protocol"), "<a:t> <a:name> 'Tromsø 😀' ."));
    path = "/backends/" + backend + "/sparql";
  }

  @Test
  void jenasClientCanUseIt() {
    try (var select = QueryExecHTTP.service(API.base() + path).query(TEXT).build();
        var construct =
            QueryExecHTTP.service(API.base() + path)
                .query("CONSTRUCT WHERE { ?s ?p ?o }")
                .build()) {
      assertThat(select.select().next().get("s").getURI()).isEqualTo("a:t");
      assertThat(construct.construct().size()).isEqualTo(1);
    }
  }

  @Test
  void everyFormCarriesTheSameText() {
    String encoded = "query=" + URLEncoder.encode(TEXT, UTF_8);
    String encodedPath = "/backends/" + URLEncoder.encode(backend, UTF_8) + "/sparql";
    assertThat(API.get(encodedPath + "?format=json&default-graph-uri=&" + encoded).column("s"))
        .containsExactly("a:t");
    assertThat(FORM.post(path, encoded).column("s")).containsExactly("a:t");
    assertThat(FORM.post(path, "query=" + TEXT).column("s")).containsExactly("a:t");
    assertThat(DIRECT.post(path, "\uFEFF# saved on Windows\r\n" + TEXT + "\r\n").column("s"))
        .containsExactly("a:t");
  }

  @Test
  void textInAnotherEncodingIsRefusedRatherThanMisread() {
    assertThat(DIRECT.post(path, "ASK { ?s ?p 'ø' }".getBytes(ISO_8859_1)).problem(400))
        .contains("UTF-8");
    assertThat(FORM.post(path, "query=ASK%7B%3Fs%20%3Fp%20'%F8'%7D").problem(400))
        .contains("UTF-8");
  }

  @Test
  void anUpdateCannotPassAsAQuery() {
    assertThat(DIRECT.post(path, "CLEAR ALL").problem(400)).contains("This is an update");
    assertThat(API.get(path + "?query=CLEAR%20ALL").problem(400)).contains("This is an update");
  }

  @Test
  void graphParametersOfTheWrongKindAreNotIgnored() {
    assertThat(FORM.post(path, "update=CLEAR%20ALL&default-graph-uri=a:g").problem(400))
        .contains("using-graph-uri");
  }

  @Test
  void acceptChoosesTheFormat() {
    assertThat(DIRECT.with("Accept", "text/csv").post(path, TEXT).expect(200).text())
        .isEqualTo("s\r\na:t\r\n");
    DIRECT.with("Accept", "image/png").post(path, TEXT).problem(406);
  }

  @Test
  void anUnknownBackendIs404() {
    assertThat(DIRECT.post("/backends/absent/sparql", TEXT).problem(404)).contains("absent");
  }
}
