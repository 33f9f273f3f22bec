// Signs an official client in, given only an MCP URL, and prints what it then sees.
// Usage: node sign-in.js URL REVISION
import assert from "node:assert/strict";

const [url, revision] = process.argv.slice(2);
const stateless = revision === "2026-07-28";
const [{ Client }, { StreamableHTTPClientTransport }] = await Promise.all(
  (stateless ? ["client", "client"] : ["sdk/client/index.js", "sdk/client/streamableHttp.js"]).map(
    (name) => import(`@modelcontextprotocol/${name}`),
  ),
);

// Never requested: the browser below stops when it is sent here.
const redirectUrl = "http://127.0.0.1:1/signed-in";
const kept = {};
const authProvider = {
  redirectUrl,
  clientMetadata: {
    client_name: "sqlib tests",
    redirect_uris: [redirectUrl],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    token_endpoint_auth_method: "none",
  },
  state: () => "the-state",
  clientInformation: () => kept.client,
  saveClientInformation: (client) => void (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => void (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
  discoveryState: () => kept.discovery,
  saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
  redirectToAuthorization: (start) => void (kept.start = start),
};

/** Plays the user's browser: allows the client, logs in, and returns the answer's parameters. */
async function browse(start) {
  const cookies = new Map();
  let [address, form] = [start, undefined];
  for (let step = 0; step < 10; step++) {
    if (address.href.startsWith(redirectUrl)) return address.searchParams;
    const response = await fetch(address, {
      redirect: "manual",
      headers: { cookie: [...cookies.values()].join("; ") },
      ...(form && { method: "POST", body: new URLSearchParams(form) }),
    });
    for (const cookie of response.headers.getSetCookie()) {
      cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    }
    if (response.headers.has("location")) {
      [address, form] = [new URL(response.headers.get("location"), address), undefined];
      continue;
    }
    const page = await response.text();
    assert.equal(response.status, 200, page);
    const consent = page.match(/name="consent" value="([^"]+)"/)?.[1];
    kept.askedForConsent ||= consent !== undefined;
    address = new URL(page.match(/<form[^>]* action="([^"]+)"/)[1].replaceAll("&amp;", "&"), address);
    form = consent
      ? { consent, decision: "allow" }
      : { username: "analyst", password: "the-password" };
  }
  assert.fail(`The sign-in did not end: ${address}`);
}

const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
const newClient = () =>
  new Client(
    { name: "sqlib-tests", version: "1" },
    stateless ? { versionNegotiation: { mode: { pin: revision } } } : {},
  );

const refused = newTransport();
const refusal = await newClient()
  .connect(refused)
  .then(() => assert.fail("Connected without signing in"), (error) => error);
assert.ok(kept.start, refusal);
const answer = await browse(kept.start);
assert.equal(answer.get("state"), "the-state");
await refused.finishAuth(stateless ? answer : answer.get("code"));

const client = newClient();
await client.connect(newTransport());

// A token that no longer works makes the client use its refresh token.
const first = kept.tokens;
kept.tokens = { ...first, access_token: "spent" };
const { tools } = await client.listTools();
assert.notEqual(kept.tokens.refresh_token, first.refresh_token);

const libraries = tools.some((tool) => tool.name === "libraries_list")
  ? (await client.callTool({ name: "libraries_list", arguments: {} })).structuredContent.items
  : [];
await client.close();
console.log(
  JSON.stringify({
    startedAt: kept.start.href,
    askedForConsent: kept.askedForConsent,
    libraries: libraries.map((library) => library.name),
  }),
);
