// Generates a client from a library's OpenAPI document, calls its tools and prints what they gave.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateApi } from "swagger-typescript-api";

const [baseUrl, slug] = process.argv.slice(2);
const spec = await (await fetch(`${baseUrl}/tools/${slug}/openapi.json`)).json();
const output = await mkdtemp(join(tmpdir(), "sqlib-client-"));
let source;
try {
  await generateApi({ spec, output, fileName: "Api.ts", toJS: true, silent: true });
  source = await readFile(join(output, "Api.js"), "utf8");
} finally {
  await rm(output, { recursive: true });
}
const { Api } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const { tools } = new Api({ baseUrl });

const names = ({ data }) => data.results.bindings.map((row) => row.name.value);
console.log(
  JSON.stringify({
    get: names(await tools.towns({ region: ["ex:south", "ex:north"], limit: 2, offset: 1 })),
    post: names(await tools.townsPost({ region: ["ex:south"] })),
    refusal: await tools.towns({ limit: 5000 }).catch(({ error }) => error.parameter),
  }),
);
