import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { api, BASE, follow, openView, press, screenshot, sees, signIn, withPage } from "./support";

const PHONE = { width: 380, height: 800 };

const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
const first = async (path: string) => (await api<{ items: { id: string }[] }>(path)).items[0]?.id;

async function settled(page: Page) {
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.waitForFunction(() => !document.querySelector(".waiting"));
}

test("on a phone the menu folds away, and no screen is wider than the window", () =>
  withPage(async (page) => {
    await page.setViewportSize(PHONE);
    await signIn(page);
    assert.equal(await page.getByRole("link", { name: "Backends" }).count(), 0);
    await press(page, "Menu");
    await screenshot(page, "phone-menu");
    await follow(page, "Backends");
    await page.getByRole("link", { name: "Access" }).waitFor({ state: "hidden" });

    const query = `libraries/cities/queries/${await first("/queries?libraryId=cities")}`;
    const backend = `backends/${(await api<{ defaultBackend: string }>("/libraries/cities")).defaultBackend}`;
    const screens = {
      libraries: "libraries",
      queries: "libraries/cities",
      editor: query,
      publish: `${query}/publish`,
      history: `${query}/history`,
      graph: `libraries/cities/data-graphs/${await first("/data-graphs?libraryId=cities")}`,
      rules: `libraries/srl-tutorial/rule-sets/${await first("/rule-sets?libraryId=srl-tutorial")}`,
      tags: "libraries/srl-tutorial/tags",
      tests: "libraries/cities/tests",
      backend,
      schema: `${backend}/schema`,
      audit: "access/audit",
      search: "search/population",
      mcp: "mcp-server",
    };
    for (const [name, route] of Object.entries(screens)) {
      await page.goto("about:blank");
      await page.goto(`${BASE}/#/${route}`);
      await settled(page);
      await screenshot(page, `phone-${name}`);
      assert.equal(await page.evaluate(overflow), 0, name);
    }
  }));

test("each view fits a narrow chat", async () => {
  const views = {
    "cities__by-country": [{ country: "France" }, "Marseille"],
    app_bench_open: [
      { libraryId: "cities", queryString: "ASK { VALUES ?s { UNDEF } ?s ?p ?o }" },
      "Valid ASK",
    ],
    app_tutorial_open: [{ libraryId: "srl-tutorial" }, "Stratifies"],
  } as const;
  for (const [tool, [input, text]] of Object.entries(views)) {
    await withPage(async (page) => {
      await page.setViewportSize({ ...PHONE, height: 1600 });
      const view = await openView(page, tool, input);
      await sees(view, text);
      await screenshot(page, `phone-${tool}`);
      assert.equal(await view.locator("html").evaluate(overflow), 0, tool);
    });
  }
});

test("a query is found and run with the keyboard alone", () =>
  withPage(async (page) => {
    const tabTo = async (name: string) => {
      for (let presses = 0; presses < 60; presses++) {
        await page.keyboard.press("Tab");
        const focused = await page.evaluate(
          () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent,
        );
        if (focused === name) return;
      }
      assert.fail(`Tab never reaches ${name}.`);
    };
    await signIn(page, "#/libraries/cities");
    await sees(page, "Changed");
    await tabTo("by-country");
    await page.keyboard.press("Enter");
    await sees(page, "Valid SELECT");
    await tabTo("?country, row 1");
    await page.keyboard.type("France");
    await tabTo("Query");
    await page.keyboard.press("Control+Enter");
    await sees(page, "Marseille");
  }));
