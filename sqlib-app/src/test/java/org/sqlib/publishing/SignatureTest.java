package org.sqlib.publishing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.json.Json;
import org.sqlib.query.ToolDefinition;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.SqlibException;

/** The JSON in these tests uses single quotes. */
class SignatureTest {
  private static final Map<String, String> PREFIXES =
      Map.of("ex", "http://e.org/", "xsd", "http://www.w3.org/2001/XMLSchema#");
  private static final String ONE_SLOT = "SELECT * { VALUES ?v { UNDEF } ?s ?p ?v }";
  private static final String PAIR = "SELECT * { VALUES (?a ?b) { (UNDEF UNDEF) } ?a ?p ?b }";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'kind':'iri'                    | 'ex:a'              | <http://e.org/a>
          'kind':'iri'                    | 'urn:isbn:1'        | <urn:isbn:1>
          'kind':'iri'                    | '<ex:a>'            | <ex:a>
          'kind':'iri','template':'http://e.org/t/{value}#it' | 'a/b é?' | <http://e.org/t/a%2Fb%20é%3F#it>
          'kind':'iri','template':'http://e.org/t/{id}' | 'ex:t/7'  | <http://e.org/t/7>
          'kind':'iri','template':'http://e.org/t/{id}','pattern':'[0-9]+' | 7 | <http://e.org/t/7>
          'kind':'string'                 | 'ex:a'              | "ex:a"
          'kind':'string','datatype':'xsd:gYear' | '2030'       | "2030"^^xsd:gYear
          'kind':'langString'             | 'a@b@en-GB'         | "a@b"@en-GB
          'kind':'langString','language':'es' | 'a@en'          | "a@en"@es
          'kind':'integer'                | '+007'              | 7
          'kind':'integer','minimum':1,'maximum':7 | 7          | 7
          'kind':'integer'                | 123456789012345678901234567890 | 123456789012345678901234567890
          'kind':'decimal'                | 1.50                | 1.50
          'kind':'decimal'                | 1e-3                | 0.001
          'kind':'boolean'                | false               | false
          'kind':'date','minimum':'2024-01-01' | '2024-02-29'   | "2024-02-29"^^xsd:date
          'kind':'dateTime'               | '2030-01-31T12:00:00+01:00' | "2030-01-31T12:00:00+01:00"^^xsd:dateTime
          'kind':'term'                   | 'http://e.org/a'    | ex:a
          'kind':'term'                   | '\\'a:b\\'@en'      | "a:b"@en
          'kind':'term'                   | 5                   | 5
          'kind':'term'                   | {'type':'literal','value':'a'} | "a"
          'kind':'iri','enum':['ex:a'],'default':'ex:a' | null  | ex:a
          """)
  void aPlainValueBecomesATermThatOtherDoorsAlsoAdmit(String parameter, String value, String term) {
    Signature signature = withOne(parameter);
    Node expected = Terms.parse(term, PREFIXES);

    assertThat(terms(signature, json("{'v':" + value + "}"))).containsExactly(expected);
    signature.offered().get(0).check(Set.of(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'kind':'iri'                    | 'typo:a'            | prefixes
          'kind':'iri'                    | 'ex:a> } #'         | not a valid IRI
          'kind':'iri','pattern':'http://e.org/open/.*' | 'ex:open/../shut' | segments
          'kind':'iri','template':'http://e.org/t/{value}' | '..' | segments
          'kind':'iri','enum':['ex:a']    | 'ex:b'              | one of ["ex:a"]
          'kind':'string'                 | 5                   | a string
          'kind':'string'                 | ['a']               | one value
          'kind':'string','list':true     | ['a',null]          | a string
          'kind':'string','pattern':'a+'  | 'aab'               | matches a+
          'kind':'string','pattern':'a+'  | 'a\\n'              | matches a+
          'kind':'string','datatype':'xsd:gYear' | 'soon'       | not a valid
          'kind':'langString'             | 'Lima'              | Lima@es
          'kind':'integer'                | 1.5                 | whole number
          'kind':'integer'                | {}                  | whole number
          'kind':'integer','minimum':1    | 0                   | at least 1
          'kind':'decimal','maximum':1    | 1.0000000000000000001 | at most 1
          'kind':'decimal'                | 1e999999999         | a number
          'kind':'boolean'                | 'yes'               | true or false
          'kind':'date'                   | '2023-02-29'        | 2030-01-31
          'kind':'date','maximum':'2024-01-01' | '2024-01-02'   | at most
          'kind':'dateTime'               | '2030-01-31T12:00:00 01:00' | %2B
          'kind':'term'                   | 'Lima'              | not a term
          'kind':'term'                   | '\\'open'           | never ends
          'kind':'term'                   | {'type':'bnode','value':'b'} | blank node
          """)
  void aWrongValueIsRefusedByName(String parameter, String value, String advice) {
    Signature signature = withOne(parameter);
    assertThatThrownBy(() -> signature.read(json("{'v':" + value + "}")))
        .isInstanceOf(SqlibException.class)
        .hasMessageStartingWith("'v': ")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'kind':'integer','default':'a'            | default
          'kind':'integer','default':5,'maximum':4  | at most 4
          'kind':'integer','default':5,'required':true | not both
          'kind':'integer','minimum':2,'maximum':1  | above
          'kind':'string','minimum':'a'             | needs the kind
          'kind':'string','template':'urn:a:{value}' | needs the kind iri
          'kind':'iri','template':'http://e.org/'   | placeholder
          'kind':'iri','enum':[]                    | at least one
          'kind':'string','pattern':'(a)\\\\1'      | RE2
          'kind':'string','pattern':'((a{999}){999}){999}' | too large
          'kind':'string','pattern':'((a{99})(?i){99})(?i){99}' | too large
          'kind':'string','name':'format'           | is taken
          'kind':'string','claim':'sub','required':false | claim
          'kind':'string','constant':true,'list':true | exactly one
          """)
  void aParameterThatCannotWorkIsRefusedOnSave(String parameter, String advice) {
    assertThatThrownBy(() -> withOne(parameter))
        .hasMessageStartingWith("tool: params.v")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ASK { VALUES ?v { UNDEF } }      | 'name':'t'                    | needs a parameter
          ASK {}                           | 'name':'t','params':{'v':{'kind':'iri'}} | has no slot
          ASK {}                           | 'name':'two words'            | 'name'
          SELECT * {} OFFSET 0000          | 'name':'t'                    | ORDER BY
          SELECT * {} LIMIT 00010          | 'name':'t','maxLimit':9       | from 10
          SELECT * {} LIMIT 10             | 'name':'t','maxLimit':90      | named limit
          CLEAR ALL                        | 'name':'t','cacheSeconds':5   | only reads
          ASK { VALUES ?v { UNDEF } FILTER(?v) } | 'name':'t','params':{'v':{'kind':'boolean','required':false}} | unguarded
          """)
  void aToolThatDoesNotFitItsQueryIsRefusedOnSave(String text, String tool, String advice) {
    assertThatThrownBy(() -> signature(text, "{" + tool + "}")).hasMessageContaining(advice);
  }

  @Test
  void listsAreZippedSinglesRepeatAndDuplicateRowsAreDropped() {
    Signature pair =
        signature(
            PAIR,
            "{'name':'t','params':{'a':{'kind':'iri','list':true,'required':false},'b':{'kind':'string','list':true,'required':false}}}");

    assertThat(rows(pair, "{'a':['urn:a:1','urn:a:2','urn:a:1'],'b':['x','y','x']}"))
        .containsExactly("?a <urn:a:1> ?b \"x\"", "?a <urn:a:2> ?b \"y\"");
    assertThat(rows(pair, "{'a':'urn:a:1','b':['x','y']}"))
        .containsExactly("?a <urn:a:1> ?b \"x\"", "?a <urn:a:1> ?b \"y\"");
    assertThat(rows(pair, "{'b':'x'}")).containsExactly("?b \"x\"");
    assertThat(rows(pair, "{'a':[],'b':'x'}")).isEmpty();
    assertThat(pair.read(json("{}")).tables()).isEmpty();
    assertThatThrownBy(() -> rows(pair, "{'a':['urn:a:1'],'b':['x','y']}"))
        .hasMessageContaining("'a' and 'b'");
  }

  @Test
  void aTemplatedValueStaysInsideItsSegmentAndCanBeRecovered() {
    Signature signature = withOne("'kind':'iri','template':'http://e.org/t/{value}/x'");
    String alphabet = "a/%?#.+ <>\"\\:2Fé";
    Random random = new Random(4);
    for (int round = 0; round < 2_000; round++) {
      StringBuilder value = new StringBuilder("a");
      random
          .ints(random.nextInt(6), 0, alphabet.length())
          .forEach(at -> value.append(alphabet.charAt(at)));
      Node iri = terms(signature, Json.object().put("v", value.toString())).get(0);

      assertThat(iri.getURI()).matches("http://e\\.org/t/[^/?#]+/x");
      assertThat(terms(signature, Json.object().put("v", iri.getURI()))).containsExactly(iri);
    }
  }

  @Test
  void aConstantIsWrittenIntoThePattern() {
    Signature signature = withOne("'kind':'string','constant':true");
    assertThat(signature.template.bindQuery(signature.read(json("{'v':'a'}"))).text())
        .contains("?s ?p  \"a\"");
  }

  @Test
  void theSchemaStatesTheConstraintsAndHidesClaims() {
    Signature signature =
        signature(
            PAIR + " ORDER BY ?a LIMIT 0005",
            "{'name':'t','maxLimit':50,'params':{'a':{'kind':'iri','claim':'sub'},"
                + "'b':{'kind':'integer','name':'sizes','list':true,'minimum':1,'description':'How big'}}}");
    assertThat(InputSchemas.of(signature).toString())
        .isEqualTo(
            json("{'type':'object','properties':{"
                    + "'sizes':{'type':'array','items':{'type':'integer','minimum':1},'description':'How big'},"
                    + "'limit':{'type':'integer','default':5,'minimum':0,'maximum':50}},"
                    + "'required':['sizes'],'additionalProperties':false}")
                .toString());
  }

  private static List<Node> terms(Signature signature, JsonNode arguments) {
    var table = signature.read(arguments).tables().get(0);
    return Iter.iter(table.rows()).map(row -> row.get("v")).toList();
  }

  private static List<String> rows(Signature signature, String arguments) {
    return Iter.iter(signature.read(json(arguments)).tables().get(0).rows())
        .map(SlotRows::key)
        .toList();
  }

  private static Signature withOne(String parameter) {
    return signature(ONE_SLOT, "{'name':'t','params':{'v':{" + parameter + "}}}");
  }

  private static Signature signature(String text, String tool) {
    return Signature.of(
        Json.bind(json(tool), ToolDefinition.class),
        SparqlTemplate.parse(text, PREFIXES),
        PREFIXES);
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
