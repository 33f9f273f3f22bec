import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { api, BASE, press, sees, withPage } from "./support";

/** BrowserTest's identity provider signs the token, and this test plays its pages. */
const ISSUER = process.env.SQLIB_ISSUER ?? "";
const USER_TOKEN = process.env.SQLIB_USER_TOKEN ?? "";

test("OIDC sign-in proves its key, renews a stale token and returns to the page asked for", () =>
  withPage(async (page) => {
    await api("/grants", { subject: "user:reader", libraryId: "cities", rights: ["read"] });
    let asked = new URLSearchParams();
    const grants: (string | null)[] = [];
    await page.route(`${ISSUER}/**`, async (route) => {
      const url = new URL(route.request().url());
      if (url.pathname.endsWith("/authorize")) {
        asked = url.searchParams;
        const answer = new URLSearchParams({
          code: "code",
          state: asked.get("state") ?? "",
          iss: ISSUER,
        });
        return route.fulfill({
          status: 302,
          headers: { Location: `${asked.get("redirect_uri")}?${answer}` },
        });
      }
      const headers = { "Access-Control-Allow-Origin": BASE };
      if (!url.pathname.endsWith("/token"))
        return route.fulfill({ headers, json: await (await route.fetch()).json() });
      const form = new URLSearchParams(route.request().postData() ?? "");
      grants.push(form.get("grant_type"));
      const proof = createHash("sha256")
        .update(form.get("code_verifier") ?? "")
        .digest("base64url");
      const json =
        form.get("refresh_token") === "renewal"
          ? { access_token: USER_TOKEN }
          : {
              access_token: "stale",
              refresh_token: proof === asked.get("code_challenge") ? "renewal" : "unproven",
            };
      return route.fulfill({ headers, json: { ...json, token_type: "Bearer" } });
    });

    await page.goto(`${BASE}/#/libraries/cities/data-graphs`);
    await page.getByRole("button", { name: /^Continue with/ }).click();
    await sees(page, "user:reader");
    await page.getByRole("heading", { name: "Data graphs" }).waitFor();
    assert.deepEqual(grants, ["authorization_code", "refresh_token"]);
    assert.equal(page.url(), `${BASE}/#/libraries/cities/data-graphs`);
    const libraries = await page.getByRole("option").allTextContents();
    assert.ok(
      libraries.includes("Cities") && !libraries.includes("SRL tutorial"),
      String(libraries),
    );

    await press(page, "Sign out");
    await page.getByRole("heading", { name: "Sign in" }).waitFor();
  }));
