// Each way that docs/embedding.md gives of putting pointgrade into another site or program.
import { join } from "node:path";
import { build, createServer } from "vite";
import { expectScoreIn, test, watchViolations } from "./support/hosts.ts";
import { expect, hostPage, pointgrade } from "./support/index.ts";

const ELEMENT = '<point-grade reference="reference.ply" distorted="distorted.ply" map="overall"></point-grade>';
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const cors = () => ({ "access-control-allow-origin": "*" });
const shownScore = (page) => page.locator("body > p > output", { hasText: "of 5" }).innerText();

async function expectScore(page, expected: number) {
  const element = page.locator("point-grade");
  await expect.poll(() => element.evaluate((element) => element.result?.score)).toBeCloseTo(expected, 2);
  await expect(element).toHaveJSProperty("drawingError", null);
}

test("the example scores its clouds", async ({ page }) => {
  const [reference, distorted] = ["examples/clouds/reference.ply", "examples/clouds/distorted.ply"];
  const { score } = JSON.parse(pointgrade("score", reference, distorted, "--json"));
  await page.goto("/examples/embed/");
  expectScoreIn(await shownScore(page), score);
});

test("one script tag works from a sub-path under a strict policy, and registers no service worker", async ({
  page,
  host,
  folder,
  write,
  expected,
}) => {
  write("index.html", hostPage("/static/lib/v1/pointgrade.js", ELEMENT));
  const origin = await host({ "/static/lib/v1/": "pkg", "/": folder }, () => ({ "content-security-policy": POLICY }));
  const violations = await watchViolations(page);
  await page.goto(origin);
  await expectScore(page, expected);
  expect(violations).toEqual([]);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test("it works from another origin, under the policy documented for that", async ({
  page,
  host,
  folder,
  write,
  expected,
}) => {
  const cdn = await host({ "/": "pkg" }, cors);
  const policy = `default-src 'self'; script-src 'self' ${cdn} 'wasm-unsafe-eval'; connect-src 'self' ${cdn}; worker-src blob:`;
  write("index.html", hostPage(`${cdn}/pointgrade.js`, ELEMENT));
  const violations = await watchViolations(page);
  await page.goto(await host({ "/": folder }, () => ({ "content-security-policy": policy })));
  await expectScore(page, expected);
  expect(violations).toEqual([]);
});

test("it works under a policy of nonces and Trusted Types", async ({ page, host, folder, write, expected }) => {
  const scripts = "script-src 'nonce-abc' 'strict-dynamic' 'wasm-unsafe-eval'";
  const policy = `${scripts}; require-trusted-types-for 'script'; trusted-types lit-html pointgrade`;
  write("index.html", hostPage("/pkg/pointgrade.js", ELEMENT).replace("<script", '<script nonce="abc"'));
  const violations = await watchViolations(page);
  await page.goto(await host({ "/pkg/": "pkg", "/": folder }, () => ({ "content-security-policy": policy })));
  await expectScore(page, expected);
  expect(violations).toEqual([]);
});

for (const [what, policy, cause] of [
  ["workers", `${POLICY}; worker-src 'none'`, /security policy/i],
  ["wasm", "default-src 'self'", /security policy/i],
]) {
  test(`a policy that forbids ${what} is named as the cause`, async ({ page, host, folder, write, pair: _ }) => {
    write("index.html", hostPage("/pkg/pointgrade.js"));
    await page.goto(await host({ "/pkg/": "pkg", "/": folder }, () => ({ "content-security-policy": policy })));
    const message = await page.evaluate(async () => {
      const { score } = await import("/pkg/pointgrade.js");
      return score("reference.ply", "distorted.ply").catch((error) => error.message);
    });
    expect(message).toMatch(cause);
  });
}

test("a failed download of the wasm is reported, and tried again", async ({ page, embed, expected }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await embed();
  const attempt = () =>
    page.evaluate(async () => {
      const { score } = await import("/pkg/pointgrade.js");
      return score("reference.ply", "distorted.ply").catch((error) => error.message);
    });
  expect(await attempt()).toMatch(/\.wasm.*503/);
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "<!doctype html>" }));
  expect(await attempt()).toMatch(/\.wasm.*web page/);
  await page.unrouteAll();
  expect((await attempt()).score).toBeCloseTo(expected, 2);
});

for (const attributes of ["", 'sandbox="allow-scripts"']) {
  test(`it works in another origin's <iframe ${attributes}>`, async ({ page, host, folder, write, expected }) => {
    write("index.html", hostPage("/pkg/pointgrade.js", ELEMENT));
    const inner = await host({ "/pkg/": "pkg", "/": folder }, cors);
    await page.goto(write("outer.html", `<iframe src="${inner}" width="640" height="520" ${attributes}></iframe>`).url);
    await expectScore(page.frameLocator("iframe"), expected);
  });
}

test("a Vite app works on the dev server and as a build", async ({ page, project, host, pair, expected }) => {
  async function expectApp(url: string) {
    await page.goto(url);
    await expect(page.locator("point-grade")).toHaveJSProperty("drawingError", null);
    await page.locator("body > label > input").setInputFiles([pair.reference.path, pair.distorted.path]);
    expectScoreIn(await shownScore(page), expected);
  }

  const server = await createServer({ root: project, logLevel: "warn", server: { port: 0 } });
  try {
    await expectApp((await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }

  await build({ root: project, base: "/app/", logLevel: "warn" });
  await expectApp(`${await host({ "/app/": join(project, "dist") })}/app/`);
});
