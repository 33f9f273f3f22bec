package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.cli.Command.sqlib;
import static org.sqlib.cli.Command.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.Prerequisites;

class ImportersTest {
  private static final AtomicInteger REQUESTS = new AtomicInteger();
  private static HttpServer endpoint;
  private static String endpointUrl;
  private static TestServer server;
  private static Api api;

  @TempDir Path folder;

  @BeforeAll
  static void startBackends() throws IOException {
    endpoint = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    endpoint.createContext(
        "/",
        exchange -> {
          REQUESTS.incrementAndGet();
          exchange.close();
        });
    endpoint.start();
    endpointUrl = "http://127.0.0.1:" + endpoint.getAddress().getPort() + "/sparql";
    // Hundreds of queries and tools would show in other tests' lists and searches.
    server = TestServer.builder().start();
    api = server.api();
    String data =
        """
        PREFIX dbo: <http://dbpedia.org/ontology/>
        PREFIX dbp: <http://dbpedia.org/property/>
        <urn:rock> a dbo:Band ; dbo:genre <urn:genre:rock> ; <urn:name> 'Say "hi"'@en .
        <urn:jazz> a dbo:Band ; dbo:genre <urn:genre:jazz> ; <urn:name> "Blue"@en .
        <urn:rock> <urn:size> 4 . <urn:jazz> <urn:size> 2.5, 1e3 .
        <urn:one> a <http://schema.org/MusicAlbum> ; dbp:artist <urn:rock> .
        <urn:two> a <http://schema.org/MusicAlbum> ; dbp:artist <urn:jazz> .
        """;
    String backend = api.memoryBackend(api.dataGraph(api.library("bands"), data));
    api.put("/backends/" + backend, Map.of("name", "bands")).expect(200);
  }

  @AfterAll
  static void stopServers() {
    server.close();
    endpoint.stop(0);
  }

  @Test
  void importsEverySibExample() {
    Path examples = Prerequisites.sharedData("sib-examples");

    Command run = push(examples, "sparql-examples", "sib").expect(0);

    assertThat(run.out().lines().filter(line -> line.startsWith("created query "))).hasSize(278);
    JsonNode export = api.get("/libraries/sib/export").json();
    JsonNode names =
        export
            .get("items")
            .valueStream()
            .filter(item -> item.get("name").asText().startsWith("UniProt/27"))
            .findAny()
            .orElseThrow();
    assertThat(names.at("/definition/description").asText()).startsWith("Find all names");
    assertThat(names.at("/definition/tags").toString())
        .isEqualTo("[\"peptide name\",\"protein name\"]");
    assertThat(export.at("/library/prefixes/up").asText())
        .isEqualTo("http://purl.uniprot.org/core/");
  }

  @Test
  void importsEveryGrlcQuery() {
    Command run = push(Prerequisites.sharedData("grlc"), "grlc", "grlc").expect(0);

    assertThat(run.out().lines().filter(line -> line.startsWith("created query "))).hasSize(79);
    assertThat(api.get("/tools/grlc/enumerate?genre=urn:genre:rock").column("album"))
        .containsExactly("urn:one");
    assertThat(
            api.get("/tools/grlc/defaults?genre=urn:genre:rock&genre=urn:genre:jazz")
                .column("album"))
        .containsExactlyInAnyOrder("urn:one", "urn:two");
    api.get("/tools/grlc/defaults").problem(400);
    assertThat(run.err().lines().filter(line -> line.contains("dialect")))
        .hasSize(32)
        .noneMatch(line -> line.contains("may write"));
    assertThat(api.get("/tools/grlc/pagination?limit=1&offset=1").column("album"))
        .containsExactly("urn:one");
  }

  @Test
  void pagesAreNumberedFromOneAndNumbersReadAsSparqlReadsThem() throws IOException {
    write(folder, "paged.rq", "#+ pagination: 2\nSELECT ?n { VALUES ?n { 1 2 3 4 5 } } LIMIT 1");
    write(folder, "sized.rq", "SELECT ?s { ?s <urn:size> ?_size_number }");
    push(folder, "grlc", "same").expect(0);

    assertThat(api.get("/tools/same/paged").column("n")).containsExactly("1", "2");
    Api.Reply second = api.get("/tools/same/paged?page=2");
    assertThat(second.column("n")).containsExactly("3", "4");
    String next = second.header("Link").split("[<>]", -1)[1];
    assertThat(api.get(next).column("n")).containsExactly("5");
    assertThat(api.get("/tools/same/paged?page=3").header("Link")).doesNotContain("next");
    assertThat(api.get("/tools/same/paged?page=4").column("n")).isEmpty();
    assertThat(api.get("/tools/same/paged?page=0").problem(400)).contains("from 1");
    assertThat(api.get("/tools/same/paged?page=1&offset=1").problem(400)).contains("either");
    assertThat(api.get("/tools/same/paged/schema").text()).contains("\"page\"");

    assertThat(api.get("/tools/same/sized?size=4").column("s")).containsExactly("urn:rock");
    assertThat(api.post("/tools/same/sized", Map.of("size", 2.5)).column("s"))
        .containsExactly("urn:jazz");
    assertThat(api.get("/tools/same/sized?size=1e3").column("s")).containsExactly("urn:jazz");
    api.get("/tools/same/sized?size=four").problem(400);
  }

  @Test
  void saysWhatDoesNotCarryOver() throws IOException {
    write(folder, "nested.rq", "#+ transform: {id: '?s'}\nSELECT ?s { ?s ?p ?o }");
    write(folder, "dump.rq", "#+ endpoint: " + endpointUrl + ".ttl\n#+ mime: turtle\nASK {}");
    write(folder, "fragment.tpf", "subject=\npredicate=\nobject=");
    write(folder, "shaped.json", "{\"proto\": {\"id\": \"?id\"}, \"$where\": \"?id a ?t\"}");
    write(folder, "package.json", "{}");

    Command run = sqlib("push", folder, "--url", api.base(), "--from", "grlc", "--slug", "said");

    assertThat(run.expect(1).out()).contains("2 skipped").doesNotContain("backend");
    assertThat(run.err()).contains("'transform'", "'mime'", "fragment.tpf", "shaped.json");
    assertThat(api.get("/tools/said/openapi.json").text()).contains("'transform' would nest");
  }

  @Test
  void reportsWhatItCannotImportAndImportsTheRest() throws IOException {
    write(folder, "named.rq", "#+ summary: [\nSELECT ?s { ?s <urn:name> ?__name_en } ORDER BY ?s");
    write(folder, "open.rq", "SELECT * { ?s ?p ?o");
    write(folder, "elsewhere.rq", "SELECT * { SERVICE ?_at_iri { ?s ?p ?o } }");
    write(folder, "x".repeat(70) + ".rq", "ASK {}");

    Command run = push(folder, "grlc", "partly").expect(1);

    assertThat(run.out()).contains("3 skipped");
    assertThat(run.err())
        .contains("open.rq:1:", "elsewhere.rq: ", "xx.rq: ", "decorators are left out");
    assertThat(api.get("/queries?libraryId=partly").json().get("total").asInt()).isEqualTo(1);
    assertThat(api.get("/tools/partly/named?name=Say+%22hi%22").column("s"))
        .containsExactly("urn:rock");
    assertThat(api.get("/tools/partly/named?name=").column("s"))
        .containsExactly("urn:jazz", "urn:rock");
  }

  @Test
  void anEndpointBecomesABackendWithoutBeingContacted() throws IOException {
    write(folder, "endpoint.txt", "\ufeff" + endpointUrl + "\r\n");
    write(folder, "sub/count.rq", "SELECT COUNT(*) { ?s ?p ?_o }");
    Object[] push = {"push", folder, "--url", api.base(), "--from", "grlc", "--slug", "bound"};

    assertThat(sqlib(push).expect(0).err()).contains("dialect");
    assertThat(sqlib(push).expect(0).out()).contains(" 0 changed");
    assertThat(REQUESTS).hasValue(0);
    api.get("/tools/bound/count?o=x").problem(502);
    assertThat(REQUESTS).hasPositiveValue();
  }

  private static Command push(Path from, String format, String slug) {
    return sqlib(
        "push", from, "--url", api.base(), "--from", format, "--slug", slug, "--backend", "bands");
  }
}
