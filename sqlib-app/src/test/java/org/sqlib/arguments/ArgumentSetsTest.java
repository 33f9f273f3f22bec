package org.sqlib.arguments;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.json.Json;

class ArgumentSetsTest {
  private static final String COLUMNS = "?columns=city:iri,firstYear:integer";
  private static final JsonNode CLEAN =
      Json.parse(
          """
          [{"head": {"vars": ["city", "firstYear"]}, "results": {"bindings": [
            {"city": {"type": "uri", "value": "http://e/Malmö"},
             "firstYear": {"type": "literal", "value": "1275", "datatype": "http://www.w3.org/2001/XMLSchema#integer"}},
            {"city": {"type": "uri", "value": "http://e/Lund"}}]}}]""");

  private final Api api = TestServer.shared().api();
  private final Api csv = api.with("Content-Type", "text/csv");
  private final String library =
      api.create("/libraries", Map.of("name", "Sets", "prefixes", Map.of("e", "http://e/")));
  private final String set = api.member("/argument-sets", library, "cities");
  private final String versions = "/argument-sets/" + set + "/versions";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "city,firstYear\ne:Malmö,1275\ne:Lund,\n",
        "\uFEFFcity;firstYear\r\ne:Malmö;1275\r\ne:Lund;\r\n",
        "sep=;\rcity;firstYear\re:Malmö;1275\re:Lund;",
        "Cities, \"2030,,\n,,\n\n CITY , First Year ,\n\ne:Malmö ,\u00A01275,\n,,\n\"e:Lund\",,\n\n",
        "note\tfirst_year\tCity\n\"two\nlines\"\t1275\thttp://e/Malmö\n\t\t<http://e/Lund>\n",
        "city,firstYear\ne:Malmö,1275\ncity,firstYear\ne:Lund,\n"
      })
  void aFileAsSpreadsheetsSaveItEqualsACleanOne(String file) {
    assertThat(saved(csv.post(versions + COLUMNS, file))).isEqualTo(CLEAN);
  }

  @Test
  void aDecimalMayHaveAnExponentButAnIntegerMayNot() {
    assertThat(
            saved(csv.post(versions + "?columns=n:decimal", "n\n1.0540E+02"))
                .findValuesAsText("value"))
        .containsExactly("105.4");
    assertThat(refusal("?columns=n:integer", "n\n1.23457E+15")).contains("whole number");
  }

  @Test
  void sparqlResultsNeedNoKinds() {
    String tsv = "?city\t?firstYear\n<http://e/Malmö>\t1275\n<http://e/Lund>\t\n";

    assertThat(saved(api.with("Content-Type", "text/tab-separated-values").post(versions, tsv)))
        .isEqualTo(CLEAN);
    assertThat(
            saved(
                api.with("Content-Type", "application/sparql-results+json")
                    .post(versions, CLEAN.get(0))))
        .isEqualTo(CLEAN);
  }

  @Test
  void whatCannotBeReadIsRefusedWithItsCause() {
    assertThat(refusal("", "city\ne:Lund")).contains("?columns=");
    assertThat(refusal(COLUMNS, "town,year\ne:Lund,990"))
        .contains("[city, firstYear]", "town,year");
    assertThat(refusal(COLUMNS, "Title\ncity,firstYear\n\ne:Lund,\"1,275\""))
        .contains("Line 4", "'1,275'", "whole number");
    assertThat(refusal(COLUMNS, "city,firstYear\ne:Lund,1,275")).contains("Line 2", "more cells");
    assertThat(refusal(COLUMNS, "city,firstYear\n\"e:Lund,990")).contains("quotes");
    assertThat(refusal(COLUMNS, "city,firstYear\ne:Malmö,1".getBytes(ISO_8859_1)))
        .contains("UTF-8");
    assertThat(refusal("?columns=a:decimal,b:date", "a;b\n1.275;")).contains("thousands");
    assertThat(refusal("?columns=b:date", "b\n01/02/2030")).contains("2030-01-31");
    assertThat(refusal("?columns=b:day", "b\n1")).contains("dateTime");
    assertThat(api.get(versions).json().get("total").asInt()).isZero();
  }

  @Test
  void aSetCombinesWithInlineArgumentsButNotForOneSlot() {
    csv.post(versions + "?columns=city:iri", "city\ne:Lund\ne:Ystad").expect(201);
    String query =
        api.query(
            library,
            "q",
            "SELECT ?city { VALUES ?city {UNDEF} ?city ?p ?o } ORDER BY ?city LIMIT 0009");
    Object data =
        List.of(
            Map.of("contentString", "PREFIX : <http://e/> :Eslov :p 1. :Lund :p 1. :Ystad :p 1."));
    BiFunction<String, Object, Api.Reply> run =
        (field, value) ->
            api.post(
                "/execute",
                Map.of(
                    "targetId",
                    query,
                    "dataGraphs",
                    data,
                    "argumentSetIds",
                    List.of(set),
                    field,
                    value));

    assertThat(run.apply("limits", List.of(Map.of("name", "9", "value", 1))).column("city"))
        .containsExactly("http://e/Lund");
    Object sameSlot = api.get(versions + "/1").json().at("/argumentSetVersion/arguments");
    assertThat(run.apply("arguments", sameSlot).problem(400)).contains("[city] is given twice");
  }

  private String refusal(String parameters, Object file) {
    return csv.post(versions + parameters, file).problem(400);
  }

  private static JsonNode saved(Api.Reply reply) {
    return reply.expect(201).json().at("/argumentSetVersion/arguments");
  }
}
