import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import {
  BASE,
  create,
  follow,
  press,
  screenshot,
  sees,
  signIn,
  TOKEN,
  unique,
  withPage,
  write,
} from "./support";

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
