// Runs test/SUITE/*.test.ts with Node's test runner: node run-tests.js SUITE [NAME]
import { spawnSync } from "node:child_process";
import { build } from "esbuild";

const [suite, name = "*"] = process.argv.slice(2);

// Under node_modules, the bundles find their imports and no build takes them for sources.
const { metafile } = await build({
  entryPoints: [`test/${suite}/${name}.test.ts`],
  outdir: `node_modules/.cache/${suite}`,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
  metafile: true,
});

const files = Object.keys(metafile.outputs);
if (files.length === 0) throw new Error(`No tests match ${suite}/${name}.`);

// One by one, because from Node 22 on --test passes over everything under node_modules.
for (const file of files) {
  const command = ["--enable-source-maps", "--test-reporter=spec", file];
  if (spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
