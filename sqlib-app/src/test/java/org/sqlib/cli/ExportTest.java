package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.cli.Command.piped;
import static org.sqlib.cli.Command.sqlib;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

class ExportTest {
  @Test
  void carriesALibraryWholeToAnotherServer() {
    Api from = TestServer.shared().api();
    String library =
        from.create("/libraries", Map.of("name", "Carried", "prefixes", Map.of("ex", "urn:old:")));
    String data = from.dataGraph(library, "\ufeff<urn:a> <urn:old:p> 1 ;\r\n <urn:new:p> 2 .");
    String query = from.query(library, "values", "SELECT ?o { ?s ex:p ?o }");
    Map<String, ?> changes =
        Map.of("prefixes", Map.of("ex", "urn:new:"), "defaultBackend", from.memoryBackend(data));
    from.put("/libraries/" + library, changes).expect(200);
    from.saveVersion(query, "SELECT ?o { ?s ex:p ?o }").expect(201);
    Map<String, ?> draft = Map.of("queryString", "ASK {}", "comment", "later");
    from.post(
            "/queries/" + query + "/versions", Map.of("queryVersion", draft, "makeCurrent", false))
        .expect(201);
    from.put("/queries/" + query, Map.of("currentVersion", 1)).expect(200);
    String base = from.member("/rule-sets", library, "base");
    saveRules(from, base, "DATA { <urn:a> <urn:p> 1 }");
    saveRules(from, from.member("/rule-sets", library, "all"), "IMPORTS <base>");
    saveRules(from, base, "DATA { <urn:a> <urn:p> 2 }");
    String export = sqlib("export", "carried", "--url", from.base()).expect(0).out();

    try (TestServer other = TestServer.builder().start()) {
      piped(export, "import", "-", "--url", other.base()).expect(0);

      assertThat(export).doesNotContain("urn:sqlib:").contains("\"draft\":true", "rule-set/base@1");
      assertThat(other.api().get("/libraries/carried/export").json())
          .isEqualTo(from.get("/libraries/carried/export").json());
      String copy = other.api().get("/queries").json().at("/items/0/id").asText();
      assertThat(other.api().post("/execute", Map.of("targetId", copy)).column("o"))
          .isEqualTo(List.of("1"));
      assertThat(piped(export, "import", "-", "--url", other.base()).expect(1).err())
          .contains("taken");
    }
  }

  @Test
  void refusesWhatIsNoExport() {
    Api api = TestServer.shared().api();

    assertThat(
            api.post("/libraries/import", "{\"format\":2,\"library\":{},\"items\":[]}")
                .problem(400))
        .contains("format");
    assertThat(
            api.post("/libraries/import", "{\"format\":1,\"library\":{},\"items\":[]}")
                .problem(400))
        .contains("slug");
  }

  private static void saveRules(Api api, String id, String srl) {
    api.post("/rule-sets/" + id + "/versions", Map.of("ruleSetVersion", Map.of("srl", srl)))
        .expect(201);
  }
}
