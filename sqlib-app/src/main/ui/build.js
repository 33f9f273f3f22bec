// Bundles the views, the console and the harness: node build.js CLASSES_DIRECTORY
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

/** The most bytes that each view may have, since a chat host downloads it whole. */
const VIEWS = { result: 100_000, bench: 490_000, tutorial: 490_000 };
const PAGES = { console: "sqlib", harness: "sqlib view harness" };

const output = join(process.argv[2] ?? "../../../target/classes", "org/sqlib/web/assets");

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    outdir: output,
    target: "es2022",
    charset: "utf8",
    loader: { ".woff2": "dataurl" },
  });
  /** @param {string} extension */
  const text = (extension) => outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  return { script: text(".js"), style: text(".css") };
}

/** @param {string} title @param {string} head @param {string} script */
function page(title, head, script) {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1"><title>${title}</title>
${head}</head><body><div id="root"></div>${script}</body></html>`;
}

await mkdir(output, { recursive: true });
await copyFile("src/console/icon.svg", join(output, "icon.svg"));
await copyFile(
  "node_modules/@fontsource-variable/inter/LICENSE",
  join(output, "Inter-LICENSE.txt"),
);

for (const [name, limit] of Object.entries(VIEWS)) {
  const { script, style } = await bundle(`src/views/${name}/main.tsx`);
  const html = page(`sqlib ${name}`, `<style>${style}</style>`, `<script>${script}</script>`);
  const size = Buffer.byteLength(html);
  if (size > limit) throw new Error(`The ${name} view has ${size} bytes; the limit is ${limit}.`);
  await writeFile(join(output, `${name}.view.html`), html);
}

for (const [name, title] of Object.entries(PAGES)) {
  const { script, style } = await bundle(`src/${name}/main.tsx`);
  const head = `<link rel="icon" href="console/icon.svg"><link rel="stylesheet" href="console/${name}.css">`;
  const html = page(title, head, `<script src="console/${name}.js"></script>`);
  await writeFile(join(output, `${name}.html`), html);
  await writeFile(join(output, `${name}.js`), script);
  await writeFile(join(output, `${name}.css`), style);
}
