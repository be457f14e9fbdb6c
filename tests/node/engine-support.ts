// Files, servers and the command line, for the tests of the library in Node.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";
import { pointgrade } from "../browser/support/program.ts";

export * from "../browser/support/clouds.ts";

export const folder = mkdtempSync(join(tmpdir(), "pointgrade-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Writes a file into the folder, and gives its path. */
export function write(name: string, content: string | Uint8Array): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** What `pointgrade score --json` prints. */
export const printed = (...args: string[]) => JSON.parse(pointgrade("score", ...args, "--json"));

/** Runs a script in a Node of its own, which must exit by itself. */
export const node = (cwd: string, ...args: string[]) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", timeout: 60_000 });

/** Starts a server for one test, and gives its origin. */
export async function listen(test: TestContext, answer: RequestListener): Promise<string> {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
