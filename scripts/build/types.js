import { readFileSync, rmSync } from "node:fs";
import { posix } from "node:path";
import { run } from "../setup.js";

const EMITTED = "target/types";
const LOCAL_IMPORT = /(?<=(?:from |import ?\(?)")(\.[^"]+?)(?:\.ts)?(?=")/g;

/** An interface or a type, with its comment. */
const DECLARATION =
  /^(?:\/\*\*\n(?: \*.*\n)*? \*\/\n)?export (?:interface (?!Init)[\s\S]*?^\}|type (?!Init|SyncInit)[\s\S]*?;$)/gm;

/** Returns pointgrade.d.ts and the declarations that it reaches, by name. */
export function buildTypes() {
  rmSync(EMITTED, { recursive: true, force: true });
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--stripInternal"];
  run("npx", ["tsc", ...emit, "--rootDir", "www", "--outDir", EMITTED]);

  const files = new Map([["pointgrade.d.ts", 'export * from "./types/pointgrade.js";\n']]);
  // The types that are generated from Rust's, without the wasm's functions.
  files.set("types/wasm.d.ts", `${readFileSync("target/wasm/view.d.ts", "utf8").match(DECLARATION).join("\n")}\n`);
  const reached = new Set(["pointgrade"]);
  for (const module of reached) {
    const text = readFileSync(`${EMITTED}/${module}.d.ts`, "utf8").replace(LOCAL_IMPORT, (_, path) => {
      reached.add(posix.join(posix.dirname(module), path));
      return `${path}.js`;
    });
    const wasm = `"./${posix.relative(posix.dirname(module), "wasm.js")}"`;
    // Lit is bundled, so users do not have its types. To them our elements are plain ones.
    files.set(
      `types/${module}.d.ts`,
      text
        .replace(/^import .* from "lit";\n/m, "")
        .replaceAll("LitElement", "HTMLElement")
        .replaceAll(/"#(engine|view)"/g, wasm),
    );
  }
  return files;
}
