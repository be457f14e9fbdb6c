// What every browser test starts from: a server, files to score, and the command line to compare with.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base } from "@playwright/test";
import { serve } from "../../../scripts/server.js";
import { noisy, ply, sphere } from "./clouds.ts";

export { expect } from "@playwright/test";
export * from "./clouds.ts";
export * from "./program.ts";

type Written = { path: string; url: string };

type Fixtures = {
  /** This test's own folder, served as /files/. */
  folder: string;
  /** Writes a file into that folder. */
  write(name: string, content: string | Uint8Array): Written;
  /** reference.ply, a sphere, and distorted.ply, a noisy copy. */
  pair: { reference: Written; distorted: Written };
  /** Opens /files/host.html: this body, with pkg/pointgrade.js loaded. */
  embed(body?: string): Promise<void>;
};

/** The page is at /pkg/. Also served: /examples/, /node_modules/ and the prepared clouds as /data/. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async folder({}, use) {
    const folder = mkdtempSync(join(tmpdir(), "pointgrade-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  async baseURL({ folder }, use) {
    const server = await serve({
      "/pkg/": "pkg",
      "/examples/": "examples",
      "/node_modules/": "node_modules",
      "/files/": folder,
      "/data/": process.env.POINTGRADE_DATA,
    });
    await use(server.origin);
    server.close();
  },
  async write({ folder, baseURL }, use) {
    await use((name, content) => {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return { path, url: `${baseURL}/files/${name}` };
    });
  },
  async pair({ write }, use) {
    await use({
      reference: write("reference.ply", ply(sphere())),
      distorted: write("distorted.ply", ply(noisy(sphere()))),
    });
  },
  async embed({ page, write }, use) {
    await use(async (body = "") => {
      await page.goto(write("host.html", hostPage("/pkg/pointgrade.js", body)).url);
    });
  },
});

/** Someone else's page, which loads one script. */
export function hostPage(script: string, body = ""): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
    <script type="module" src="${script}"></script><body>${body}`;
}

/** The path of a prepared cloud. Skips the test if the outside data is not there. */
export function data(name: string): string {
  test.skip(!process.env.POINTGRADE_DATA, "POINTGRADE_DATA is not set");
  return join(process.env.POINTGRADE_DATA, name);
}
