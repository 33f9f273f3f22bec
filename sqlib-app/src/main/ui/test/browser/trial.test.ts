import assert from "node:assert/strict";
import { test } from "node:test";
import {
  api,
  BASE,
  follow,
  openView,
  press,
  screenshot,
  sees,
  sent,
  TOKEN,
  unique,
  withPage,
} from "./support";

// BrowserTest runs this suite on a server with SQLIB_AUTH_MODE=dry-run and MCP_READ_ONLY=1.

test("in a dry run the console opens without a key, takes one, and says when it is wrong", () =>
  withPage(async (page) => {
    await page.goto(`${BASE}/#/libraries/cities`);
    await sees(page, "by-country");
    await screenshot(page, "dry-run");
    await press(page, "Sign in");
    await page.getByLabel("API key").fill("not-the-key");
    await press(page, "Sign in with the key");
    await page.getByRole("alert").waitFor();
    await screenshot(page, "dry-run-sign-in");
    await press(page, "Go on without signing in");
    await sees(page, "by-country");

    await press(page, "Sign in");
    await page.getByLabel("API key").fill(TOKEN);
    await press(page, "Sign in with the key");
    await sees(page, (await api<{ subject: string }>("/me")).subject);
    await press(page, "Sign out");
    await page.getByRole("button", { name: "Sign in", exact: true }).waitFor();
  }));

test("on a read-only server the bench runs, and offers no saving", () =>
  withPage(async (page) => {
    const view = await openView(page, "app_bench_open", {
      libraryId: "cities",
      queryString: "ASK { ?s ?p ?o }",
    });
    await press(view, "Run");
    await sent(page, "ui/update-model-context", "the answer is true");
    assert.equal(await view.getByText(/Save version|Toy data/).count(), 0);
    await screenshot(page, "view-bench-read-only");
  }));

test("on a read-only server the tutorial checks answers, and the catalogue has no writes", () =>
  withPage(async (page) => {
    const view = await openView(page, "app_tutorial_open", {
      libraryId: "srl-tutorial",
      lesson: "4",
    });
    await press(view.getByRole("region", { name: "Exercise" }), "Check");
    await sees(view, "0 triples missing, 2 not expected");

    await page.goto(`${BASE}/mcp-server`);
    await press(page, "Read the catalogue");
    await sees(page, "none can write");
  }));

test("a remote backend is profiled when asked, and a failure is shown", () =>
  withPage(async (page) => {
    const { defaultBackend } = await api<{ defaultBackend: string }>("/libraries/cities");
    const remote = (path: string) =>
      api("/backends", {
        name: unique("Remote"),
        backendType: "sparql-remote",
        config: { queryEndpoint: BASE + path },
      });
    const working = await remote(`/backends/${defaultBackend}/sparql`);
    const broken = await remote("/no-such-endpoint");

    await page.goto(`${BASE}/#/backends/${working.id}`);
    await sees(page, "It answered in");
    await follow(page, "schema");
    await sees(page, "Its schema is not known yet");
    await screenshot(page, "remote-unprofiled");
    await press(page, "Profile");
    await sees(page, "population: integer");
    await screenshot(page, "remote-schema");

    await page.goto(`${BASE}/#/backends/${broken.id}/schema`);
    await sees(page, "Its schema is not known yet");
    await press(page, "Profile");
    await page.getByRole("alert").filter({ hasText: "404" }).waitFor();
    await screenshot(page, "remote-failed");
  }));
