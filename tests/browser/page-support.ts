// What the page's tests share.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { expect, pointgrade } from "./support/index.ts";

export async function visit(page: Page) {
  await page.goto("/pkg/");
  await expect(page.getByTestId("files")).toBeEnabled();
}

export const pick = (page: Page, ...files: { path: string }[]) =>
  page.getByTestId("files").setInputFiles(files.map(({ path }) => path));

/** Drops files or folders from the disk, as the desktop would. */
export async function drop(page: Page, ...files: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: files.map((file) => resolve(file)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export async function pickWith(page: Page, name: string | RegExp, path: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(path);
}

export async function saved(page: Page, name: string) {
  if (!(await button(page, name).isVisible())) await button(page, "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** What the command line says of a pair. */
export const scored = (reference: { path: string }, distorted: { path: string }, ...options: string[]) =>
  JSON.parse(pointgrade("score", reference.path, distorted.path, "--json", ...options));

export const expectScore = (page: Page, { score }: { score: number }) =>
  expect(page.getByTestId("score")).toHaveText(score.toFixed(2));

/** A property of the page's `<point-grade>`. */
export const viewed = (page: Page, name: string) =>
  page.locator("point-grade").evaluate((view, name) => view[name], name);

/** Waits until the view has the pair and its maps. */
export const inspected = (page: Page) => expect(page.getByRole("heading", { name: "Worst regions" })).toBeVisible();

/** Lets a test delay all messages to the workers, so that it can look at the page in mid-score. */
export async function gateWorkers(page: Page) {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.gate = Promise.resolve();
    Worker.prototype.postMessage = function (...message) {
      window.gate.then(() => post.apply(this, message));
    };
  });
  return {
    hold: () =>
      page.evaluate(() => {
        ({ promise: window.gate, resolve: window.release } = Promise.withResolvers());
      }),
    release: () => page.evaluate(() => window.release()),
  };
}
