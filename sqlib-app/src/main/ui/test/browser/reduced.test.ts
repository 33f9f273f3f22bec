import assert from "node:assert/strict";
import { test } from "node:test";
import { BASE, sees, signIn, withPage } from "./support";

// BrowserTest runs this suite under a path prefix, with rules, groups, discovery and MCP off.

test("the console keeps to its path prefix, and offers nothing that is switched off", () =>
  withPage(async (page) => {
    const strays: string[] = [];
    page.on("response", (response) => {
      const url = response.url();
      if (url.startsWith("http") && (!url.startsWith(BASE) || response.status() === 404)) {
        strays.push(url);
      }
    });
    await signIn(page, "#/libraries/cities");
    await sees(page, "by-country");

    const menu = page.getByRole("navigation", { name: "Main" });
    assert.match(await menu.innerText(), /Data graphs/);
    assert.doesNotMatch(await menu.innerText(), /Rule sets|Groups|MCP/);
    assert.equal(await menu.locator("input").count(), 0);

    await menu.getByRole("link", { name: "REST API" }).click();
    await sees(page, "/execute");
    assert.deepEqual(strays, []);
  }));
