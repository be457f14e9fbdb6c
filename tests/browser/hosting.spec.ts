// Each way that docs/hosting.md gives of serving the page.
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test, watchViolations } from "./support/hosts.ts";
import { expect, sphere } from "./support/index.ts";

// Without the browser's own cache, only the service worker can make the page work offline.
const noStore = () => ({ "cache-control": "no-store" });
const cached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
const cacheNames = (page) => page.evaluate(() => caches.keys());

/** Drops a cloud that is not PLY on the page, twice, so that the readers' wasm must load. */
async function scoreOtherFormat(page) {
  const rows = sphere().map((point) => point.slice(0, 3).join(" "));
  const file = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(rows.join("\n")) });
  await expect(page.getByTestId("files")).toBeEnabled();
  await page.getByTestId("files").setInputFiles([file("reference.xyz"), file("distorted.xyz")]);
  await expect(page.getByTestId("score")).toContainText("5.00");
}

/** Writes pkg/ to a folder as another release: each hash differs, and the title is the release's name. */
function publish(site: string, release: string) {
  const hashes = readdirSync("pkg").flatMap((name) => name.match(/(?<=-)\w{8,}(?=\.)/) ?? []);
  const rename = (text) => hashes.reduce((text, hash) => text.replaceAll(hash, hash + release), text);
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site);
  const edits = {
    "index.html": (text) => text.replace(/(?<=<title>)[^<]*/, release),
    "service-worker.js": (text) => text.replace(/"[0-9a-f]{10}"/, `"${release}"`),
  };
  for (const name of readdirSync("pkg").filter((name) => /\.(js|html|css|svg|wasm)$/.test(name))) {
    const text = rename(readFileSync(join("pkg", name), "latin1"));
    writeFileSync(join(site, rename(name)), edits[name]?.(text) ?? text, "latin1");
  }
}

test("the page works under a sub-path and a strict policy, and asks no other origin", async ({
  page,
  context,
  host,
  scoreOnPage,
}) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const origin = await host({ "/tools/quality/": "pkg" }, () => ({ "content-security-policy": policy }));
  // What the policy stops shows as a violation, and what it lets through as a request.
  const violations = await watchViolations(page);
  const requests = [];
  context.on("request", (request) => requests.push(request));
  await page.goto(`${origin}/tools/quality/`);
  await scoreOnPage(page);
  await cached(page);

  expect(violations).toEqual([]);
  const strange = requests.filter((one) => one.method() !== "GET" || !one.url().startsWith(`${origin}/tools/quality/`));
  expect(strange.map((request) => request.url())).toEqual([]);
  const wasm = requests.filter((request) => request.url().endsWith(".wasm") && !request.serviceWorker());
  // Each once, and neither of those that the size check leaves out.
  expect(wasm.map((request) => request.url().match(/(\w+)-\w+\.wasm$/)[1]).sort()).toEqual(["engine", "view"]);
});

test("the page works on a server that does not know wasm's type", async ({ page, host, scoreOnPage }) => {
  await page.goto(
    await host({ "/": "pkg" }, (path) => (path.endsWith(".wasm") ? { "content-type": "text/plain" } : {})),
  );
  await scoreOnPage(page);
});

test("after one visit the page reloads and scores with the network off", async ({
  page,
  context,
  host,
  unplug,
  scoreOnPage,
}) => {
  const origin = await host({ "/site/": "pkg" }, noStore);
  await page.goto(`${origin}/site/`);
  await cached(page);
  unplug();
  await context.setOffline(true);
  await page.reload();
  await scoreOnPage(page);
  await page.goto(`${origin}/site/index.html?from=a/link#top`);
  await scoreOtherFormat(page);
});

test("the page loads from its cache if the server accepts and never answers", async ({ page, host, unplug }) => {
  const origin = await host({ "/": "pkg" }, noStore);
  await page.goto(origin);
  await cached(page);
  unplug();
  const sockets = [];
  const silent = createServer((socket) => sockets.push(socket));
  await once(silent.listen(Number(new URL(origin).port), "127.0.0.1"), "listening");
  try {
    await page.reload();
    await expect(page.getByTestId("files")).toBeEnabled();
    expect(sockets.length).toBeGreaterThan(0);
  } finally {
    silent.close();
    for (const socket of sockets) socket.destroy();
  }
});

test("a new release replaces the cached one, and spares other caches", async ({
  page,
  host,
  folder,
  unplug,
  scoreOnPage,
}) => {
  const site = join(folder, "site");
  publish(site, "one");
  await page.goto(await host({ "/": site }, noStore));
  await cached(page);
  await page.evaluate(() => caches.open("someone else's"));

  publish(site, "two");
  await page.reload();
  await expect(page).toHaveTitle("two");
  await expect.poll(() => cacheNames(page)).toEqual(["someone else's", expect.stringMatching(/two$/)]);

  unplug();
  await page.reload();
  await expect(page).toHaveTitle("two");
  await scoreOnPage(page);
});

test("a tab of the old release keeps its files", async ({ page, context, host, folder }) => {
  const site = join(folder, "site");
  publish(site, "one");
  const worker = readdirSync(site).find((name) => name.startsWith("worker-"));
  const origin = await host({ "/": site }, noStore);
  await page.goto(origin);
  await cached(page);
  await page.evaluate(() => {
    window.oldWorker = navigator.serviceWorker.controller;
  });

  publish(site, "two");
  await (await context.newPage()).goto(origin);
  await expect.poll(() => page.evaluate(() => window.oldWorker.state)).toBe("redundant");
  await cached(page);
  expect(await page.evaluate(async (worker) => (await fetch(worker)).status, worker)).toBe(200);
});

test("standalone.html, alone in a folder, scores from file://", async ({ page, context, folder, scoreOnPage }) => {
  const path = join(folder, "standalone.html");
  copyFileSync("pkg/standalone.html", path);
  const requests = [];
  context.on("request", (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  await scoreOnPage(page);
  expect(requests).toEqual([pathToFileURL(path).href]);
  await page.goto(pathToFileURL(path).href);
  await scoreOtherFormat(page);
});
