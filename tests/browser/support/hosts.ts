// Other people's servers and projects, with pointgrade in them.
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Frame, Page } from "@playwright/test";
import { serve } from "../../../scripts/server.js";
import { test as base, expect, pointgrade } from "./index.ts";

type Fixtures = {
  /** Starts a server on an origin of its own, and returns that origin. */
  host(folders: Record<string, string>, headers?: (path: string) => object): Promise<string>;
  /** Stops those servers. */
  unplug(): void;
  servers: { close(): void }[];
  /** The command line's score of `pair`. */
  expected: number;
  /** Drops `pair` on the page, and checks its score. */
  scoreOnPage(page: Page | Frame): Promise<void>;
  /** A project that has pointgrade in its node_modules. */
  project: string;
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async servers({}, use) {
    const servers = [];
    await use(servers);
    for (const server of servers) server.close();
  },
  async host({ servers }, use) {
    await use(async (folders, headers) => {
      servers.push(await serve(folders, { headers }));
      return servers.at(-1).origin;
    });
  },
  async unplug({ servers }, use) {
    await use(() => {
      for (const server of servers) server.close();
    });
  },
  async expected({ pair }, use) {
    await use(JSON.parse(pointgrade("score", pair.reference.path, pair.distorted.path, "--json")).score);
  },
  async scoreOnPage({ pair, expected }, use) {
    await use(async (page) => {
      await expect(page.getByTestId("files")).toBeEnabled();
      await page.getByTestId("files").setInputFiles([pair.reference.path, pair.distorted.path]);
      expectScoreIn(await page.getByTestId("score").innerText(), expected);
    });
  },
  async project({ folder }, use) {
    const project = join(folder, "project");
    cpSync("examples/embed/vite", project, { recursive: true, filter: (path) => !path.includes("node_modules") });
    for (const name of ["package.json", "pkg"]) {
      cpSync(name, join(project, "node_modules/pointgrade", name), { recursive: true });
    }
    await use(project);
  },
});

/** Checks the first decimal number of a text. */
export function expectScoreIn(text: string, expected: number): void {
  expect(Math.abs(Number(text.match(/\d\.\d+/)?.[0]) - expected), `${text} beside ${expected}`).toBeLessThan(0.01);
}

/** Collects what a security policy refuses in this page. Call it before `goto`. */
export async function watchViolations(page: Page): Promise<string[]> {
  const violations = [];
  await page.exposeFunction("reportViolation", (text) => violations.push(text));
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) =>
      window.reportViolation(`${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`),
    ),
  );
  return violations;
}
