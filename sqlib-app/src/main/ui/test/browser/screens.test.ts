import assert from "node:assert/strict";
import { test } from "node:test";
import {
  api,
  BASE,
  create,
  follow,
  press,
  save,
  screenshot,
  sees,
  signIn,
  unique,
  withPage,
  write,
} from "./support";

test("a backend is made from its plugin's schema", () =>
  withPage(async (page) => {
    const { items } = await api<{ items: { id: string }[] }>("/data-graphs?libraryId=cities");
    await signIn(page, "#/backends");
    await press(page, "New backend");
    await write(page, "Name", unique("Copy"));
    await page.getByLabel("Type").selectOption("jena-memory");
    await page.getByLabel("dataGraphId").selectOption(items[0]?.id ?? "");
    await screenshot(page, "backend-form");
    await press(page, "Create");
    await sees(page, "It answered in");
    await press(page, "Save");
    await sees(page, "Saved.");
    await screenshot(page, "backend");
  }));

test("rules show their strata and explain what they infer", () =>
  withPage(async (page) => {
    const library = await api<{ id: string; slug: string }>("/libraries", {
      name: unique("Rules"),
    });
    await signIn(page, `#/libraries/${library.slug}/rule-sets`);
    await create(page, "rule set", "Ancestors");
    await write(
      page,
      "Rules",
      `PREFIX : <https://example.org/>
DATA { :a :parent :b . :b :parent :c }
RULE :base { ?x :ancestor ?y } WHERE { ?x :parent ?y }
RULE :step { ?x :ancestor ?z } WHERE { ?x :parent ?y . ?y :ancestor ?z }
RULE { ?y a :Founder } WHERE { ?x :parent ?y FILTER NOT EXISTS { ?y :ancestor ?any } }`,
    );
    await page.getByRole("alert").getByRole("button").click();
    await sees(page, "✓ Stratifies");
    await press(page, "Run");
    await page.locator("summary").filter({ hasText: "by :step" }).click();
    await page.locator("details details").filter({ hasText: "by :base" }).waitFor();
    await screenshot(page, "rules");
    await press(page, "Save version");
    await sees(page, "Version 1");
  }));

test("a group is drawn with its timings, and a failing test says what differs", () =>
  withPage(async (page) => {
    const { defaultBackend, prefixes } = await api<{ defaultBackend: string; prefixes: object }>(
      "/libraries/cities",
    );
    const { id, slug } = await api<{ id: string; slug: string }>("/libraries", {
      name: unique("Flows"),
      defaultBackend,
      prefixes,
    });
    const query = (name: string, queryString: string) =>
      save("queries", id, name, { queryVersion: { queryString } });
    const largest = await query(
      "Largest",
      "SELECT ?city { ?city ex:population ?n } ORDER BY DESC(?n) LIMIT 2",
    );
    const names = await query(
      "Names",
      "SELECT ?name { VALUES ?city { UNDEF } ?city rdfs:label ?name }",
    );
    const nodes = [
      { key: "largest", targetId: largest },
      { key: "names", targetId: names },
    ];
    const group = await save("query-groups", id, "Largest names", {
      queryGroupVersion: { nodes, edges: [{ from: "largest", to: "names" }], output: "names" },
    });
    await save("tests", id, "Finds Atlantis", {
      testVersion: { subject: group, cases: [{ expected: { rows: [{ name: '"Atlantis"' }] } }] },
    });

    await signIn(page, `#/libraries/${slug}/query-groups/${group}`);
    await press(page, "Run");
    await sees(page, /^2 rows, .* ms$/);
    await screenshot(page, "group");
    await follow(page, "definition");
    await write(page, "Comment", "Unchanged");
    await page.getByRole("textbox", { name: "Definition" }).press("Enter");
    await press(page, "Save version");
    await sees(page, "Version 2");

    await follow(page, "Tests");
    await press(page, "Run all tests");
    await sees(page, "1 failed");
    await sees(page, /missing: .*Atlantis/);
    await screenshot(page, "tests");

    await follow(page, "Argument sets");
    await create(page, "argument set", "Some names");
    await write(page, "Columns", "name:string");
    await page.locator("input[type=file]").setInputFiles({
      name: "names.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("name\r\nParis\r\nLyon\r\n"),
    });
    await sees(page, /^2 rows$/);
    await screenshot(page, "argument-set");

    await follow(page, "Settings");
    await write(page, "Prefixes", "PREFIX only: <https://example.org/only/>");
    await press(page, "Save");
    await sees(page, "Saved.");
    await screenshot(page, "settings");
    assert.deepEqual((await api<{ prefixes: object }>(`/libraries/${id}`)).prefixes, {
      only: "https://example.org/only/",
    });
  }));

test("a key and a grant made in the console work, and are audited", () =>
  withPage(async (page) => {
    const name = unique("Reports");
    await signIn(page, "#/access/keys");
    await create(page, "key", name);
    const secret = await page.locator(".copyable pre").textContent();
    const subject = await page.getByRole("row", { name }).locator("code").textContent();
    await screenshot(page, "keys");
    const status = async () =>
      (await fetch(`${BASE}/libraries/cities`, { headers: { Authorization: `Bearer ${secret}` } }))
        .status;
    assert.equal(await status(), 404);

    await follow(page, "grants");
    await press(page, "New grant");
    await write(page, "Subject", subject ?? "");
    await page.getByRole("dialog").getByRole("combobox").selectOption({ label: "Library Cities" });
    await page.getByLabel("read").check();
    await press(page, "Grant");
    await page.getByRole("row", { name: subject ?? "" }).waitFor();
    assert.equal(await status(), 200);
    await screenshot(page, "grants");

    await follow(page, "audit");
    await sees(page, "grant.create");
    await screenshot(page, "audit");
  }));

test("the MCP screen reads the catalogue", () =>
  withPage(async (page) => {
    await signIn(page, "mcp-server");
    await press(page, "Claude Code");
    await press(page, "Read the catalogue");
    await sees(page, /sqlib offers you \d+ tools; \d+ can write/);
    await screenshot(page, "mcp-server");
  }));

test("an update is previewed as a patch, applied, and reverted from the log", () =>
  withPage(async (page) => {
    const backend = await api("/backends", {
      name: unique("Scratch"),
      backendType: "jena-memory",
      config: { scratch: true },
    });
    const { id, slug } = await api<{ id: string; slug: string }>("/libraries", {
      name: unique("Edits"),
      defaultBackend: backend.id,
    });
    const queryString = `INSERT DATA { <urn:example:a> <urn:example:says> "<img src=x>" }`;
    const update = await save("queries", id, "<b>Say</b>", { queryVersion: { queryString } });
    const holds = async () =>
      (
        await api<{ boolean: boolean }>("/sparql", {
          backendId: backend.id,
          query: "ASK { ?s ?p ?o }",
        })
      ).boolean;

    await signIn(page, `#/libraries/${slug}/queries/${update}`);
    await press(page, "Preview");
    await sees(page, "0 deletions, 1 addition");
    assert.equal(await page.locator("main img, main b").count(), 0);
    assert.equal(await holds(), false);
    await press(page, "Apply");
    await sees(page, /^applied$/);
    assert.equal(await holds(), true);

    await page.goto(`${BASE}/#/backends/${backend.id}/patches`);
    await sees(page, "−0 +1");
    await press(page, "Revert");
    await sees(page, /^reverted$/);
    await screenshot(page, "patches");
    assert.equal(await holds(), false);
  }));

test("search leads to a schema and to a query, whose editor completes from that schema", () =>
  withPage(async (page) => {
    await signIn(page);
    await write(page, "Search", "population of a city");
    await page.keyboard.press("Enter");
    await page
      .getByRole("row", { name: /^property population/ })
      .first()
      .waitFor();
    await screenshot(page, "search");
    await follow(page, "population");
    await sees(page, "population: integer");
    await screenshot(page, "schema");

    await page.goBack();
    await follow(page, "larger-than");
    await sees(page, "Valid SELECT");
    await write(page, "Query", "ASK { ?city ");
    await page.keyboard.type("ex:pop");
    await page.getByRole("option", { name: "ex:population" }).click();
    await sees(page, "ASK { ?city ex:population");
  }));
