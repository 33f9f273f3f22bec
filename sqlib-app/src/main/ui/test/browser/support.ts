import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

/** BrowserTest starts the server, with sign-in required and the examples loaded. */
export const BASE = process.env.SQLIB_URL ?? "http://127.0.0.1:3000";
export const TOKEN = process.env.SQLIB_TOKEN ?? "";

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export function unique(name: string): string {
  return `${name} ${Date.now().toString(36).slice(-5)}`;
}

export async function api<T = { id: string }>(path: string, body?: object): Promise<T> {
  const response = await fetch(BASE + path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  assert.ok(response.ok, `${path}: ${text}`);
  return JSON.parse(text);
}

/** Saves an entity with one version, and gives its id. */
export async function save(collection: string, library: string, name: string, version: object) {
  const { id } = await api(`/${collection}`, { name, isPartOf: [library] });
  await api(`/${collection}/${id}/versions`, version);
  return id;
}

/** Runs steps on a fresh page, which must neither throw nor reach beyond loopback. */
export async function withPage(steps: (page: Page) => Promise<void>): Promise<void> {
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  browser ??= chromium.launch({
    executablePath: candidates.find((path) => existsSync(path)),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  const context = await (await browser).newContext({
    viewport: { width: 1360, height: 860 },
    locale: "en-GB",
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("request", (request) => {
    if (!/^(http:\/\/(127\.0\.0\.1|localhost)|data:|blob:)/.test(request.url()))
      faults.push(request.url());
  });
  try {
    await steps(page);
    assert.deepEqual(faults, []);
  } catch (error) {
    await screenshot(page, `failure-${Date.now()}`);
    throw new Error([error, ...faults].join("\n"), { cause: error });
  } finally {
    await context.close();
  }
}

/** Keeps a picture when SQLIB_SCREENSHOTS names a folder. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.SQLIB_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

type Scope = Pick<Locator, "getByRole" | "getByText" | "getByLabel">;

export const press = (scope: Scope, name: string) =>
  scope.getByRole("button", { name, exact: true }).click();

export const sees = (scope: Scope, text: string | RegExp) =>
  scope.getByText(text).first().waitFor();

export const write = (scope: Scope, name: string, text: string) =>
  scope.getByRole("textbox", { name, exact: true }).fill(text);

/** Opens the console at a route, signed in with the key. */
export async function signIn(page: Page, route = ""): Promise<void> {
  await page.goto(`${BASE}/${route}`);
  await page.getByLabel("API key").fill(TOKEN);
  await press(page, "Sign in with the key");
  await page.getByRole("navigation", { name: "Main" }).waitFor();
}

/** Calls a tool in the harness, and gives the sandboxed frame of its view. */
export async function openView(page: Page, tool: string, input: object) {
  await page.goto(`${BASE}/harness`);
  await page.getByLabel("Token").fill(TOKEN);
  await press(page, "Connect");
  await page.getByLabel("Tool").selectOption(tool);
  await page.getByLabel("Arguments").fill(JSON.stringify(input));
  await press(page, "Call and show");
  return page.frameLocator("iframe");
}

/** What the view has sent over the bridge with this method, once some message holds the text. */
export async function sent(page: Page, method: string, text = ""): Promise<string[]> {
  const lines = page.locator(".log .view").filter({ hasText: `"method":"${method}"` });
  if (text) await lines.filter({ hasText: text }).first().waitFor();
  return lines.allTextContents();
}

export const follow = (page: Page, name: string) =>
  page.getByRole("link", { name, exact: true }).first().click();

export async function create(page: Page, noun: string, name: string) {
  await press(page, `New ${noun}`);
  await write(page, "Name", name);
  await press(page, "Create");
}
