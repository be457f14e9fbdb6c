// Bundles www/ into the files of pkg/. All but the entry points have their content's hash in their names.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { build } from "esbuild";

/** The tags of index.html that name a source: its script, its styles and its icon. */
const SOURCE_TAG = /<(?:script|link)\b[^>]*?\b(?:src|href)="(?:\.\/)?(www\/[^"]+)"[^>]*>(?:<\/script>)?/g;

/** The oldest that the scripts and styles must work in. docs/hosting.md and www/engine/assets.ts say so too. */
const BROWSERS = ["safari16.4", "chrome111", "firefox115"];

function hash(...contents) {
  return contents
    .reduce((sum, content) => sum.update(content), createHash("sha256"))
    .digest("hex")
    .slice(0, 10);
}

const dataUrl = (type, content) => `data:${type};base64,${Buffer.from(content).toString("base64")}`;

/** Returns the site's files, by name. */
export async function buildSite(wasm, quick) {
  async function bundle(entryPoints, constants = {}, options = {}) {
    const { outputFiles } = await build({
      entryPoints,
      define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
      bundle: true,
      format: "esm",
      target: BROWSERS,
      minify: !quick,
      loader: { ".svg": "text" },
      outdir: "pkg",
      write: false,
      ...options,
    });
    return outputFiles.map(({ path, text }) => [basename(path), text]);
  }
  const bundleOne = async (entry, constants, options) => (await bundle([entry], constants, options))[0][1];

  const files = new Map();
  function addHashed(name, content) {
    const hashed = name.replace(".", `-${hash(content)}.`);
    files.set(hashed, content);
    return `./${hashed}`;
  }

  // A classic script, because a module cannot start as a worker from a blob on file://.
  const classic = { format: "iife", logOverride: { "empty-import-meta": "silent" } };
  const wasmUrls = (urlOf) =>
    Object.fromEntries(Object.entries(wasm).map(([name, bytes]) => [`${name.toUpperCase()}_URL`, urlOf(name, bytes)]));
  const worker = await bundleOne("www/engine/worker.ts", { ...wasmUrls(() => ""), WORKER_URL: "" }, classic);
  const hosted = {
    ...wasmUrls((name, bytes) => addHashed(`${name}.wasm`, bytes)),
    WORKER_URL: addHashed("worker.js", worker),
    STANDALONE: false,
  };
  const inlined = {
    ...wasmUrls((_, bytes) => dataUrl("application/wasm", bytes)),
    WORKER_URL: dataUrl("text/javascript", worker),
    STANDALONE: true,
  };

  async function hostedTag(tag, path) {
    if (extname(path) !== ".ts") {
      const content = extname(path) === ".css" ? await bundleOne(path) : readFileSync(path);
      return tag.replace(path, addHashed(basename(path), content));
    }
    // Splitting gives the page and pointgrade.js one copy of the library.
    const entries = { page: path, pointgrade: "www/pointgrade.ts" };
    const scripts = new Map(await bundle(entries, hosted, { splitting: true, chunkNames: "[name]-[hash]" }));
    const page = scripts.get("page.js");
    scripts.delete("page.js");
    for (const [name, text] of scripts) files.set(name, text);
    const imports = [...scripts.keys()].filter((name) => page.includes(name) && !page.includes(`("./${name}")`));
    const preloads = imports.map((name) => `<link rel="modulepreload" href="./${name}">`);
    return [tag.replace(path, addHashed("page.js", page)), ...preloads].join("");
  }

  async function inlinedTag(tag, path) {
    if (extname(path) === ".ts") return `<script type="module">${await bundleOne(path, inlined)}</script>`;
    if (extname(path) === ".css") return `<style>${await bundleOne(path)}</style>`;
    return tag.replace(path, dataUrl("image/svg+xml", readFileSync(path)));
  }

  files.set("index.html", await rewritePage(hostedTag));
  const release = {
    FILES: [...files.keys()].sort(),
    RELEASE: hash(files.get("index.html"), files.get("pointgrade.js")),
  };
  files.set("service-worker.js", await bundleOne("www/offline/service-worker.ts", release, classic));
  files.set("standalone.html", await rewritePage(inlinedTag));
  return files;
}

async function rewritePage(rewriteTag) {
  const html = readFileSync("index.html", "utf8");
  const tags = await Promise.all([...html.matchAll(SOURCE_TAG)].map(([tag, path]) => rewriteTag(tag, path)));
  return html.replace(SOURCE_TAG, () => tags.shift());
}
