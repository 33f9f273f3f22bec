import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  api,
  BASE,
  press,
  save,
  screenshot,
  sees,
  signIn,
  TOKEN,
  unique,
  withPage,
  write,
} from "./support";

const follow = (page: Page, name: string) =>
  page.getByRole("link", { name, exact: true }).first().click();

async function create(page: Page, noun: string, name: string) {
  await press(page, `New ${noun}`);
  await write(page, "Name", name);
  await press(page, "Create");
}

const PLANETS = `PREFIX ex: <https://example.org/>
ex:earth ex:name "Earth" ; ex:moons 1 .
ex:mars ex:name "Mars" ; ex:moons 2 .
`;
const QUERY = `PREFIX ex: <https://example.org/>
SELECT ?name ?moons WHERE {
  VALUES ?name { UNDEF }
  ?planet ex:name ?name ; ex:moons ?moons
}
ORDER BY ?name`;

test("a wrong key is refused with a reason", () =>
  withPage(async (page) => {
    await page.goto(BASE);
    await page.getByLabel("API key").fill("not-the-key");
    await press(page, "Sign in with the key");
    await page.getByRole("alert").waitFor();
    await screenshot(page, "sign-in");
  }));

test("from an empty library to a published tool", () =>
  withPage(async (page) => {
    await signIn(page);
    await screenshot(page, "libraries");
    await create(page, "library", unique("Planets"));
    await sees(page, "No queries yet");

    await follow(page, "Data graphs");
    await create(page, "data graph", unique("Solar system"));
    const upload = (text: string) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name: "planets.ttl", mimeType: "text/plain", buffer: Buffer.from(text) });
    await upload("this is not Turtle");
    await page.getByRole("alert").waitFor();
    await upload(`\uFEFF${PLANETS.replaceAll("\n", "\r\n")}`);
    await sees(page, "4 triples");
    await press(page, "Serve as a backend");
    await sees(page, "Open its backend");
    await screenshot(page, "data-graph");

    await follow(page, "Queries");
    await create(page, "query", "Moons of a planet");
    await write(page, "Query", QUERY);
    await write(page, "?name, row 1", "Mars");
    await page.reload();
    await sees(page, "Unsaved");
    await press(page, "Run");
    await sees(page, /^1 row$/);
    await press(page, "Save version");
    await sees(page, "Version 1");

    await follow(page, "publish");
    await write(page, "What it answers", "How many moons a planet has.");
    await press(page, "Publish");
    await write(page, "name *", "Earth");
    await press(page, "Call");
    await sees(page, /^1 row$/);
    await screenshot(page, "publish");
    const curl = (await page.locator(".copyable pre").textContent()) ?? "";
    const answer = execSync(curl, { env: { ...process.env, SQLIB_TOKEN: TOKEN }, stdio: "pipe" });
    assert.equal(JSON.parse(String(answer)).results.bindings[0].moons.value, "1");

    await follow(page, "editor");
    await write(page, "Query", QUERY.replace("BY ?name", "BY DESC(?moons)"));
    await write(page, "Comment", "Most moons first");
    await press(page, "Save version");
    await sees(page, "Version 3");
    await follow(page, "history");
    assert.equal(await page.locator("ins").textContent(), "ORDER BY DESC(?moons)");
    assert.equal(await page.locator("del").textContent(), "ORDER BY ?name");
    await screenshot(page, "history");
    await page.getByRole("button", { name: /^Version 2/ }).click();
    await press(page, "Make current");
    await page.getByRole("button", { name: /^Version 2 current/ }).waitFor();
    await follow(page, "editor");
    await sees(page, "ORDER BY ?name");
  }));

test("an example query runs, in light and dark", () =>
  withPage(async (page) => {
    await signIn(page, "#/libraries/cities");
    await sees(page, "Changed");
    await screenshot(page, "queries");
    await page.getByRole("link", { name: /larger/i }).click();
    await page.getByRole("textbox", { name: /row 1/ }).fill("2000000");
    await press(page, "Run");
    await page.getByRole("region", { name: "Rows" }).waitFor();
    await screenshot(page, "console");
    await press(page, "Switch between light and dark");
    await write(page, "Query", "CONSTRUCT WHERE { ?city ex:population ?population }");
    await press(page, "Run");
    await page.getByRole("button", { name: "predicate" }).waitFor();
    await screenshot(page, "console-dark");
  }));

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
