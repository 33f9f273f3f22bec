// node walkthrough.js REVISION SLUG (URL | COMMAND...)
// Builds a library over MCP alone, then runs its query.
import assert from "node:assert/strict";
import { connect } from "./clients.js";

const [revision, slug, ...target] = process.argv.slice(2);
const { client, call, close } = await connect(revision, target);

assert.match(client.getInstructions(), /UNDEF/);
const { tools } = await client.listTools();
const save = tools.find((tool) => tool.name === "queries_createVersion");
assert.ok(save.inputSchema.properties.body.properties.queryVersion.properties.queryString);

const library = await call("libraries_create", {
  name: slug,
  slug,
  prefixes: { ex: "http://example.org/" },
});
const isPartOf = [library.id];
const graph = await call("dataGraphs_create", { name: "places", isPartOf });
await call("dataGraphs_createVersion", {
  id: graph.id,
  body: {
    dataGraphVersion: {
      contentFormat: "text/turtle",
      contentString: `PREFIX ex: <http://example.org/>
        ex:zurich ex:name "Zürich" ; ex:population 443037 .
        ex:tokyo ex:name "東京" ; ex:population 14187176 .`,
    },
  },
});
const backend = await call("backends_create", {
  name: slug,
  backendType: "jena-memory",
  config: { sources: [{ dataGraphId: graph.id }] },
});
const query = await call("queries_create", {
  name: "City",
  isPartOf,
  defaultBackend: backend.id,
});
const queryString = `SELECT ?city ?name ?population {
  VALUES ?city { UNDEF }
  ?city ex:name ?name ; ex:population ?population }`;
await call("queries_createVersion", { id: query.id, body: { queryVersion: { queryString } } });

const answer = await call("execute_run", {
  targetId: query.id,
  arguments: [
    {
      head: { vars: ["city"] },
      results: { bindings: [{ city: { type: "uri", value: "http://example.org/zurich" } }] },
    },
  ],
});
assert.deepEqual(answer.rows, [["ex:zurich", "Zürich", 443037]]);

const refusal = await client.callTool({
  name: "queries_create",
  arguments: { name: "Misplaced", isPartOf, queryString },
});
assert.ok(refusal.isError);
assert.match(refusal.content[0].text, /queryString/);

await close();
console.log("walked through");
