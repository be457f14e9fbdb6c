// Serves the page and the examples, after a build if pkg/ does not match the sources. Arguments go to the build.
import { isCurrent } from "./build/sources.js";
import { serve } from "./server.js";
import { run } from "./setup.js";

if (!isCurrent()) {
  console.error("pkg/ does not match the sources: building it first.");
  run(process.execPath, ["scripts/build.js", ...process.argv.slice(2)]);
}

const folders = { "/examples/": "examples", "/node_modules/": "node_modules", "/pkg/": "pkg", "/": "pkg" };
const listen = (port) => serve(folders, { port, headers: () => ({ "cache-control": "no-cache" }) });
const { origin } = await (process.env.PORT ? listen(Number(process.env.PORT)) : listen(8080).catch(() => listen(0)));
console.log(`pointgrade is at ${origin}/`);
