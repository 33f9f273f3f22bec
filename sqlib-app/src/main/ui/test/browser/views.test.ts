import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { connect } from "../../src/shared/mcp-client";
import {
  api,
  BASE,
  openView,
  press,
  screenshot,
  sees,
  sent,
  TOKEN,
  unique,
  withPage,
  write,
} from "./support";

const { defaultBackend: backendId } = await api<{ defaultBackend: string }>("/libraries/cities");
const DIGITS = ["a", "b", "c", "d"]
  .map((name) => `VALUES ?${name} { 0 1 2 3 4 5 6 7 8 9 }`)
  .join(" ");

test("the result view shows rows, and sorts, filters, charts and downloads them", () =>
  withPage(async (page) => {
    const query = `SELECT ?name ?population ?city { ?city rdfs:label ?name ; ex:population ?population } ORDER BY ?name`;
    const view = await openView(page, "sparql_proxyQuery", {
      query,
      backendId,
      libraryId: "cities",
    });
    await sent(page, "tools/call", "typed");
    await page
      .locator(".log .host")
      .filter({ hasText: /"type\\?":\\?"literal/ })
      .waitFor();
    await press(view, "population");
    const numbers = (await view.locator("tbody .number").allTextContents()).map(Number);
    assert.ok(numbers.length > 5);
    assert.deepEqual(
      numbers,
      numbers.toSorted((a, b) => a - b),
    );
    await screenshot(page, "view-result");
    await press(view, "Chart");
    assert.equal(await view.locator(".bars i").count(), numbers.length);
    await screenshot(page, "view-chart");

    await write(view, "Filter rows", "paris");
    await sees(view, /^1 of \d+ rows/);
    const [download] = await Promise.all([page.waitForEvent("download"), press(view, "CSV")]);
    assert.match(
      await readFile(await download.path(), "utf8"),
      /^name,population,city\r\nParis,\d+,https:\S+\r\n$/,
    );
  }));

test("hostile literals, IRIs and variable names are text", () =>
  withPage(async (page) => {
    const literal = "</script><img src=x onerror=document.title=1>";
    const query = `SELECT ?__proto__ ?constructor ?link { VALUES (?__proto__ ?constructor ?link) { (${JSON.stringify(literal)} UNDEF <javascript:alert(1)>) } }`;
    const view = await openView(page, "sparql_proxyQuery", { query, backendId });
    await sent(page, "tools/call", "typed");
    await sees(view, literal);
    assert.deepEqual(await view.locator("tbody .term").allTextContents(), [
      literal,
      "–",
      "javascript:alert(1)",
    ]);
    assert.equal(await view.locator("#root img, #root a").count(), 0);
  }));

test("10,000 rows load in pages, and only those in sight are drawn", () =>
  withPage(async (page) => {
    const query = `SELECT ?n (?n * ?n AS ?square) { ${DIGITS} BIND(1000 * ?a + 100 * ?b + 10 * ?c + ?d AS ?n) } ORDER BY ?n`;
    const view = await openView(page, "sparql_proxyQuery", { query, backendId });
    await press(view, "Load more");
    await sees(view, /^10,000 rows/);
    await view.locator(".grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
    await sees(view, "99980001");
    assert.ok((await view.locator("tbody tr").count()) < 50);
    await press(view, "Chart");
    await view.locator("polyline").waitFor();
    await screenshot(page, "view-line");
  }));

test("the result view shows an error without calling anything", () =>
  withPage(async (page) => {
    const view = await openView(page, "sparql_proxyQuery", { query: "SELECT nonsense", backendId });
    await view.getByRole("alert").waitFor();
    assert.deepEqual(await sent(page, "tools/call"), []);
  }));

test("the bench validates, takes toy data and arguments, runs, saves and tells the model", () =>
  withPage(async (page) => {
    const library = await api("/libraries", {
      name: unique("Bench"),
      prefixes: { ex: "https://example.org/" },
    });
    const view = await openView(page, "app_bench_open", {
      libraryId: library.id,
      queryString: "SELECT * {",
    });
    await view.getByRole("alert").waitFor();
    await write(
      view,
      "Query",
      "SELECT ?pet ?age WHERE {\n  VALUES ?pet { UNDEF }\n  ?pet ex:age ?age\n}\nORDER BY ?age\nLIMIT 00010",
    );
    await write(view, "?pet, row 1", "ex:rex");

    await view.getByText("Toy data", { exact: true }).click();
    await write(view, "Toy data", "not turtle");
    await press(view, "Create toy backend");
    await view.getByRole("alert").waitFor();
    await write(
      view,
      "Toy data",
      "PREFIX ex: <https://example.org/>\nex:rex ex:age 3 . ex:tom ex:age 7 .",
    );
    await press(view, "Create toy backend");
    await sees(view, "holds 2 triples");
    assert.equal((await api<{ total: number }>(`/data-graphs?libraryId=${library.id}`)).total, 1);

    await press(view, "Run");
    await sent(page, "ui/update-model-context", "1 row of pet, age; first: (ex:rex");
    await write(view, "Name", "Pet ages");
    await press(view, "Save version");
    await sent(page, "ui/update-model-context", "Saved version 1");
    const { items } = await api<{ items: { name: string }[] }>(`/queries?libraryId=${library.id}`);
    assert.deepEqual(
      items.map(({ name }) => name),
      ["Pet ages"],
    );
    await screenshot(page, "view-bench");
  }));

test("a published tool has the result view", () =>
  withPage(async (page) => {
    const view = await openView(page, "cities__by-country", { country: "France" });
    await sent(page, "tools/call", "cities__by-country");
    await sees(view, "Marseille");
  }));

test("a view announces itself to a silent host, and repeats no call that may write", () =>
  withPage(async (page) => {
    const client = await connect(`${BASE}/mcp`, TOKEN, "test");
    const [view] = (await client.readResource({ uri: "ui://sqlib/result" })).contents;
    await client.close();
    await page.evaluate(
      (html) => {
        const frame = document.body.appendChild(document.createElement("iframe"));
        const notify = (method: string, params: object) =>
          frame.contentWindow?.postMessage({ jsonrpc: "2.0", method, params }, "*");
        addEventListener("message", ({ data }) => {
          document.body.append(`${data.method} `);
          if (data.method !== "ui/notifications/initialized") return;
          notify("ui/notifications/tool-input", { arguments: {} });
          notify("ui/notifications/tool-result", {
            structuredContent: { columns: ["x"], rows: [["written"]], is_truncated: true },
          });
        });
        frame.sandbox.add("allow-scripts");
        frame.srcdoc = html;
      },
      view && "text" in view ? view.text : "",
    );
    const frame = page.frameLocator("iframe");
    await press(frame, "written");
    await sees(frame, '"written"');
    assert.doesNotMatch((await page.locator("body").textContent()) ?? "", /tools\/call/);
  }));
