package org.sqlib.rules;

import java.util.Map;
import java.util.UUID;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.library.Naming;

/** What the tests of rules through a server share. */
abstract class RulesApi {
  static final String PREFIX = "PREFIX : <urn:x:>\n";
  static final String STEP = PREFIX + "RULE { ?x :above ?y } WHERE { ?x :on ?y }\n";
  static final String CLOSURE = PREFIX + "RULE :up { ?x :above ?z } WHERE { ?x :above/:on ?z }\n";
  static final String TOWER = PREFIX + ":a :on :b . :b :on :c .";

  final Api api = TestServer.shared().api();
  final Api json = api.with("Accept", "application/json");
  final String library = api.library("rules " + UUID.randomUUID());

  String ruleSet(String name, String srl) {
    String id = api.member("/rule-sets", library, name);
    save("rule-set", id, Map.of("srl", srl));
    return id;
  }

  String save(String kind, String id, Object content) {
    return post(kind, id, content).expect(201).json().findValue("id").asText();
  }

  Api.Reply post(String kind, String id, Object content) {
    Naming naming = new Naming(kind, kind + "s");
    return api.post(
        naming.path() + "/" + id + "/versions", Map.of(naming.versionWrapper(), content));
  }
}
