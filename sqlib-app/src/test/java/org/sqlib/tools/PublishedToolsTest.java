package org.sqlib.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.tools.Shelf.BY_REGION;
import static org.sqlib.tools.Shelf.REGION_TOOL;
import static org.sqlib.tools.Shelf.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.TestServer;
import org.sqlib.access.Caller;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.publishing.Tool;

class PublishedToolsTest {
  private final Api api = TestServer.shared().api();
  private final Shelf shelf = Shelf.on(api);

  @Test
  void aToolIsCalledByNameWithPlainArguments() {
    shelf.publish(BY_REGION, REGION_TOOL);

    assertThat(
            shelf
                .get("towns?region=ex:south&region=http://example.org/north&region=ex:south")
                .column("name"))
        .containsExactly("Ash", "Birch", "Cedar");
    assertThat(shelf.post("towns", "{'region':['<http://example.org/south>']}").column("name"))
        .containsExactly("Cedar");
    assertThat(shelf.post("towns", "{'region':[]}").column("name")).isEmpty();
    assertThat(shelf.get("towns?region=").column("name")).hasSize(4);
    assertThat(
            api.post(
                    "/tools/call",
                    json("{'slug':'" + shelf.slug() + "','name':'towns','arguments':{'limit':1}}"))
                .column("name"))
        .containsExactly("Ash");
  }

  @Test
  void aMistakeIsNamed() {
    shelf.publish(BY_REGION, "{'name':'towns','params':{'region':{'kind':'iri'}}}");

    assertThat(shelf.get("towns").problem(400)).contains("'region' is required");
    assertThat(shelf.get("towns?region=north").problem(400)).startsWith("'region'");
    assertThat(shelf.get("towns?region=ex:a&region=ex:b").problem(400))
        .contains("'region': Send one value");
    assertThat(shelf.get("towns?region=ex:a&regoin=1").problem(400))
        .contains("'regoin'", "region, limit, offset");
    assertThat(shelf.get("towns?region=ex:a&limit=1001").problem(400)).contains("'limit'", "1000");
    assertThat(shelf.get("towns?region=ex:a&format=ttl").problem(400)).contains("'format'", "csv");
    assertThat(shelf.get("towns?region=ex:a&version=x").problem(400)).contains("'version'");
    assertThat(shelf.get("towns?region=ex:a&version=9").problem(404)).contains("no version 9");
    assertThat(shelf.post("towns?region=ex:a", "{}").problem(400)).contains("JSON body");
    assertThat(shelf.get("villages").problem(404)).contains("'villages'");
    assertThat(api.get("/tools/nowhere/towns").problem(404)).contains("'nowhere'");
    assertThat(api.delete(shelf.path("towns")).expect(405).header("Allow"))
        .isEqualTo("GET, HEAD, POST");
  }

  @Test
  void linksLeadThroughEveryRowOnceAndEndOnTheLastPage() {
    shelf.publish(BY_REGION, REGION_TOOL);
    Reply page = shelf.post("towns", "{'limit':2,'region':['ex:north','ex:south','ex:east']}");
    List<String> names = new ArrayList<>(page.column("name"));
    assertThat(link(page, "prev")).isEmpty();
    assertThat(page.header("Next-Offset")).isEqualTo("2");

    page = api.get(link(page, "next").orElseThrow());
    names.addAll(page.column("name"));

    assertThat(names).containsExactly("Ash", "Birch", "Cedar", "=1+1");
    assertThat(link(page, "next")).isEmpty();
    assertThat(page.header("Next-Offset")).isNull();
    assertThat(api.get(link(page, "prev").orElseThrow()).column("name"))
        .containsExactly("Ash", "Birch");
  }

  @Test
  void pagingLeavesASubquerysLimitAlone() {
    shelf.publish(
        "SELECT ?size { { SELECT ?size { ?town ex:size ?size } ORDER BY DESC(?size) LIMIT 0003 } } ORDER BY ?size LIMIT 0003 OFFSET 0000",
        "{'name':'largest'}");
    assertThat(shelf.get("largest?limit=1").column("size")).containsExactly("20");
    assertThat(shelf.get("largest?limit=100").column("size")).containsExactly("20", "30", "40");
  }

  @Test
  void formatOverridesAccept() {
    shelf.publish(BY_REGION, REGION_TOOL);
    shelf.publish("CONSTRUCT WHERE { ex:a ex:in ?region }", "{'name':'graph'}");
    Api csv = api.with("Accept", "text/csv");

    assertThat(csv.get(shelf.path("towns?limit=1")).text()).isEqualTo("name\r\nAsh\r\n");
    assertThat(csv.get(shelf.path("towns?limit=1&format=json")).column("name"))
        .containsExactly("Ash");
    assertThat(shelf.get("graph?format=nt").text()).contains("<http://example.org/north> .");
    csv.get(shelf.path("graph")).expect(406);
  }

  @Test
  void csvIsExactAndTheSpreadsheetDownloadHasNoFormulas() {
    shelf.publish(BY_REGION, REGION_TOOL);
    Reply download = shelf.get("towns?region=ex:east&format=spreadsheet");

    assertThat(shelf.get("towns?region=ex:east&format=csv").text()).isEqualTo("name\r\n=1+1\r\n");
    assertThat(download.text()).isEqualTo("\uFEFFname\r\n'=1+1\r\n");
    assertThat(download.header("Content-Disposition"))
        .isEqualTo("attachment; filename=\"towns.csv\"");
  }

  @Test
  void aToolCarriesOverIsPinnedByVersionAndCanBeWithdrawn() {
    String query = shelf.publish(BY_REGION, REGION_TOOL);
    api.saveVersion(query, BY_REGION.replace("BY ?size", "BY DESC(?size)")).expect(201);

    assertThat(shelf.get("towns?region=ex:north").column("name")).containsExactly("Birch", "Ash");
    assertThat(shelf.get("towns?region=ex:north&version=1").column("name"))
        .containsExactly("Ash", "Birch");
    assertThat(link(shelf.get("towns?version=1&limit=1"), "next").orElseThrow())
        .contains("version=1");
    assertThat(api.saveVersion(query, BY_REGION.replace("?region", "?area")).problem(400))
        .contains("carries over", "'region' has no slot");

    shelf.save(query, BY_REGION, "{'name':'towns','published':false}").expect(201);
    shelf.get("towns").expect(404);
    api.put("/queries/" + query, Map.of("currentVersion", 1)).expect(200);
    shelf.get("towns").expect(200);
  }

  @Test
  void aNameIsPublishedOnceEvenByConcurrentSavesOrByPointingBack() {
    List<String> queries =
        Stream.generate(() -> api.member("/queries", shelf.id(), "q")).limit(4).toList();
    List<Integer> statuses =
        queries.stream()
            .map(
                query ->
                    CompletableFuture.supplyAsync(
                        () -> shelf.save(query, "ASK { ?s ?p '\0' }", "{'name':'one'}").status(),
                        task -> new Thread(task).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    assertThat(statuses).containsExactlyInAnyOrder(201, 409, 409, 409);

    String winner = queries.get(statuses.indexOf(201));
    shelf.save(winner, "ASK {}", "{'name':'two'}").expect(201);
    shelf.publish("ASK {}", "{'name':'one'}");
    assertThat(api.put("/queries/" + winner, Map.of("currentVersion", 1)).problem(409))
        .contains("'one'");
  }

  @Test
  void aSlugAndAToolNameFitTogetherInWhatClientsTake() {
    shelf.publish("ASK {}", "{'name':'" + "n".repeat(40) + "'}");
    assertThat(api.put("/libraries/" + shelf.id(), Map.of("slug", "s".repeat(30))).problem(400))
        .contains("Shorten");
    assertThat(
            shelf
                .save(
                    api.member("/queries", shelf.id(), "q"),
                    "ASK {}",
                    "{'name':'" + "n".repeat(62) + "'}")
                .problem(400))
        .contains("Shorten");
  }

  @Test
  void editingALibraryPrefixChangesNoSavedDefault() {
    api.put(
            "/libraries/" + shelf.id(),
            json("{'prefixes':{'ex':'http://example.org/','r':'http://example.org/'}}"))
        .expect(200);
    shelf.publish(
        BY_REGION,
        "{'name':'towns','params':{'region':{'kind':'iri','default':'r:south','enum':['r:south','ex:east']}}}");
    api.put("/libraries/" + shelf.id(), json("{'prefixes':{'ex':'urn:other:','r':'urn:other:'}}"))
        .expect(200);

    assertThat(shelf.get("towns").column("name")).containsExactly("Cedar");
    assertThat(shelf.get("towns?region=ex:east").column("name")).hasSize(1);
  }

  @Test
  void publishAllOffersEveryQueryUnderANameOfItsOwn() {
    api.query(shelf.id(), "Towns by région", BY_REGION);
    api.query(shelf.id(), "Towns by region!", "ASK { VALUES ?format { UNDEF } ?s ?p ?format }");
    shelf.publish("ASK {}", "{'name':'hidden','published':false}");
    shelf.get("towns_by_region").expect(404);

    api.put("/libraries/" + shelf.id(), Map.of("publishAll", true)).expect(200);

    List<String> names = api.get("/tools?slug=" + shelf.slug()).json().findValuesAsText("name");
    assertThat(names).hasSize(2).first().isEqualTo("towns_by_region");
    assertThat(shelf.get("towns_by_region?region=ex:south").column("name"))
        .containsExactly("Cedar");
    assertThat(shelf.get(names.get(1) + "?format-value=20").json().path("boolean").asBoolean())
        .isTrue();
    assertThat(shelf.get(names.get(1) + "?format-value=21").json().path("boolean").asBoolean())
        .isFalse();
  }

  @Test
  void toolsAreFoundDescribedAndKeptUntilTheyChange() {
    PublishedTools tools = TestServer.shared().services().shared(PublishedTools.class);
    AtomicInteger changes = new AtomicInteger();
    tools.onChange(changes::incrementAndGet);
    shelf.publish(BY_REGION, REGION_TOOL);
    Tool before = tools.get(Caller.LOCAL, shelf.slug(), "towns");
    shelf.publish("ASK {}", "{'name':'other'}");

    assertThat(changes).hasPositiveValue();
    assertThat(tools.find(Caller.LOCAL, shelf.slug(), "towns")).containsSame(before);
    assertThat(api.get("/tools?query=REGION&slug=" + shelf.slug()).json().findValuesAsText("name"))
        .containsExactly("towns");
    JsonNode schema = shelf.get("towns/schema").expect(200).json().path("inputSchema");
    assertThat(schema.path("properties").fieldNames())
        .toIterable()
        .containsExactly("region", "limit", "offset");
  }

  private static Optional<String> link(Reply reply, String relation) {
    return Pattern.compile("<([^>]*)>; rel=\"" + relation + "\"")
        .matcher(String.valueOf(reply.expect(200).header("Link")))
        .results()
        .map(found -> found.group(1))
        .findFirst();
  }
}
