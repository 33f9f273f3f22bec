// node published.js REVISION LIBRARY_URL TOOL (URL | COMMAND...)
// Calls a published tool, then sees it go when its library is deleted.
import assert from "node:assert/strict";
import { connect } from "./clients.js";

const [revision, libraryUrl, tool, ...target] = process.argv.slice(2);
let toolIsGone;
const told = new Promise((resolve) => (toolIsGone = resolve));
const { client, call, close } = await connect(revision, target, (tools) => {
  if (tools && !tools.some(({ name }) => name === tool)) toolIsGone();
});

// Listing makes the client check the result against the tool's output schema.
const { tools } = await client.listTools();
assert.ok(tools.find(({ name }) => name === tool).outputSchema);
const answer = await call(tool, { city: "ex:zurich" });

const deletion = await fetch(`${libraryUrl}?cascade=true`, { method: "DELETE" });
assert.equal(deletion.status, 204, await deletion.text());
await told;

await close();
console.log(JSON.stringify(answer.rows));
