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
  TOKEN,
  unique,
  withPage,
  write,
} from "./support";

const { defaultBackend, prefixes } = await api<{ defaultBackend: string; prefixes: object }>(
  "/libraries/cities",
);
const newLibrary = (name: string) =>
  api<{ id: string; slug: string }>("/libraries", { name: unique(name), defaultBackend, prefixes });

test("a parameter gets allowed values, a list default and a claim, and the tool is withdrawn", () =>
  withPage(async (page) => {
    await page.setViewportSize({ width: 1360, height: 1500 });
    const { id, slug } = await newLibrary("Limits");
    const query = await save("queries", id, "Named", {
      queryVersion: {
        queryString:
          "SELECT ?name ?who { VALUES ?name { UNDEF } VALUES ?who { UNDEF } ?city rdfs:label ?name } ORDER BY ?name",
        tool: {
          name: "named",
          description: "Cities by name.",
          cacheSeconds: 5,
          params: {
            name: { kind: "string", examples: ["Lyon"] },
            who: { kind: "string", default: "x" },
          },
        },
      },
    });
    await signIn(page, `#/libraries/${slug}/queries/${query}/publish`);
    const name = page.getByRole("group", { name: "?name" }).first();
    const who = page.getByRole("group", { name: "?who" }).first();
    await name.getByLabel("Takes a list").check();
    await name.getByLabel("Default").pressSequentially("Paris\nLyon");
    await name.getByText("Limits and source").click();
    await name.getByLabel("Allowed values").pressSequentially("Paris\nLyon\n\nOsaka\n");
    await who.getByText("Limits and source").click();
    await write(who, "From the claim", "sub");
    await page.reload();
    await press(page, "Publish changes");
    await sees(page, "Version 2");
    await page.getByRole("button", { name: "Call", exact: true }).waitFor();
    await screenshot(page, "publish-limits");

    const { queryVersion } = await api<{ queryVersion: { tool: object } }>(
      `/queries/${query}/versions/2`,
    );
    assert.deepEqual(queryVersion.tool, {
      name: "named",
      description: "Cities by name.",
      cacheSeconds: 5,
      params: {
        name: {
          kind: "string",
          list: true,
          examples: ["Lyon"],
          default: ["Paris", "Lyon"],
          enum: ["Paris", "Lyon", "Osaka"],
        },
        who: { kind: "string", claim: "sub" },
      },
    });
    const call = (search: string, token = process.env.SQLIB_USER_TOKEN) =>
      fetch(`${BASE}/tools/${slug}/named?format=csv${search}`, {
        headers: { Authorization: `Bearer ${token}` },
      });
    await api("/grants", { subject: "user:reader", libraryId: id, rights: ["execute"] });
    await api("/grants", {
      subject: "user:reader",
      backendId: defaultBackend,
      rights: ["query:saved"],
      libraries: [id],
    });
    assert.equal(await (await call("")).text(), "name,who\r\nLyon,reader\r\nParis,reader\r\n");
    assert.equal((await call("&name=Tokyo")).status, 400);

    await page.getByLabel("Offered to callers").uncheck();
    await press(page, "Withdraw");
    await sees(page, "Not published");
    assert.equal((await call("", TOKEN)).status, 404);
  }));

test("a query in its store's dialect opens without errors, is sent its arguments, and is published", () =>
  withPage(async (page) => {
    const { id, slug } = await newLibrary("Dialect");
    const query = await save("queries", id, "Own", {
      queryVersion: {
        queryString: "SELECT ?name COUNT(*) { VALUES ?name { UNDEF } ?city rdfs:label ?name }",
        vendorSyntax: { backendId: defaultBackend, readsOnly: true },
      },
    });
    await signIn(page, `#/libraries/${slug}/queries/${query}`);
    await write(page, "?name, row 1", "Paris");
    await sees(page, "Vendor syntax");
    assert.equal(await page.getByRole("alert").count(), 0);
    const [request] = await Promise.all([page.waitForRequest("**/execute"), press(page, "Run")]);
    assert.match(request.postData() ?? "", /Paris/);
    await screenshot(page, "dialect");

    await follow(page, "publish");
    await write(page, "What it answers", "How often a name is used.");
    await press(page, "Publish");
    await page.getByRole("textbox", { name: "name *" }).waitFor();
  }));

test("a tag is created, given to a query, renamed, and deleted once nothing carries it", () =>
  withPage(async (page) => {
    const { id, slug } = await newLibrary("Tagged");
    await save("queries", id, "Anything", { queryVersion: { queryString: "ASK {}" } });
    const tagQuery = async (tag: string, on: boolean) => {
      await follow(page, "Queries");
      await follow(page, "Anything");
      await press(page, "Details");
      await page.getByLabel(tag).setChecked(on);
      await screenshot(page, "details");
      await press(page.getByRole("dialog"), "Save");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await follow(page, "Tags");
    };
    const remove = async () => {
      await press(page, "Delete");
      await press(page.getByRole("dialog"), "Delete");
    };

    await signIn(page, `#/libraries/${slug}/tags`);
    await sees(page, "No tags yet");
    await create(page, "tag", "<b>draft</b>");
    await page.getByRole("cell", { name: "<b>draft</b>" }).waitFor();
    await tagQuery("<b>draft</b>", true);
    await press(page, "Edit");
    await write(page, "Name", "reviewed");
    await write(page, "Description", "Checked by the data team.");
    await press(page, "Save");
    await page.getByRole("cell", { name: /^reviewed/ }).waitFor();
    await screenshot(page, "tags");
    await remove();
    await sees(page, "still referred to by query 'Anything'");
    await press(page, "Cancel");
    await follow(page, "Queries");
    await page.getByRole("row", { name: /Anything.*reviewed/ }).waitFor();

    await tagQuery("reviewed", false);
    await remove();
    await sees(page, "No tags yet");
  }));

test("a slow upload shows how far it has come", () =>
  withPage(async (page) => {
    const { id, slug } = await newLibrary("Upload");
    const graph = await api("/data-graphs", { name: "Large", isPartOf: [id] });
    await signIn(page, `#/libraries/${slug}/data-graphs/${graph.id}`);
    const network = await page.context().newCDPSession(page);
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput: 150_000,
    });
    const triples = Array.from({ length: 20_000 }, (_, n) => `<urn:s:${n}> <urn:p> "${n}" .\n`);
    await page.locator("input[type=file]").setInputFiles({
      name: "large.nt",
      mimeType: "text/plain",
      buffer: Buffer.from(triples.join("")),
    });

    await sees(page, /Uploading, [1-6]\d%/);
    const share = await page
      .getByRole("progressbar")
      .evaluate((bar: HTMLProgressElement) => bar.value);
    assert.ok(share > 0 && share < 1, String(share));
    await screenshot(page, "upload");
    await sees(page, "20,000 triples");
  }));
