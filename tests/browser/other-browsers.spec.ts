// Firefox and WebKit score, draw, and take a viewing test whose votes go to an HTTPS server on another origin.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { findFirefox, findWebKitDriver } from "../../scripts/browsers.js";
import { type Driver, startDisplay, startFirefox, startWebKit } from "./support/drivers.ts";
import { test as base } from "./support/hosts.ts";
import { expect, hostPage, ply, sphere } from "./support/index.ts";

const BROWSERS = [
  { name: "Firefox", isInstalled: findFirefox(), start: startFirefox },
  { name: "WebKit", isInstalled: findWebKitDriver(), start: startWebKit },
];

const withCollector = base.extend<{ collector: { url: string; votes: object[] } }>({
  /** Refuses the first vote, so that it has to come again. */
  async collector({ folder, baseURL }, use) {
    const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
    const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1".split(" ");
    execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
    const votes = [];
    let posts = 0;
    const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, async (request, response) => {
      const cors = { "access-control-allow-origin": baseURL, "access-control-allow-headers": "content-type" };
      if (request.method !== "POST") return response.writeHead(204, cors).end();
      const vote = await json(request);
      if (++posts === 1) return response.writeHead(503, cors).end();
      votes.push(vote);
      response.writeHead(204, cors).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({ url: `https://127.0.0.1:${server.address().port}/votes`, votes });
    server.close();
    server.closeAllConnections();
  },
});

/** In the page: scores a pair in the element, and gives the color in the middle of each cloud and in a corner. */
async function scoreAndDraw() {
  await customElements.whenDefined("point-grade");
  const sources = { reference: "red.ply", distorted: "green.ply", background: "#00f" };
  const element = Object.assign(document.createElement("point-grade"), sources);
  const event = (type) =>
    new Promise((resolve, reject) => {
      element.addEventListener(type, ({ detail }) => resolve(detail));
      element.addEventListener("error", ({ detail }) => reject(detail));
      element.addEventListener("load", () => element.drawingError && reject(new Error(element.drawingError)));
    });
  element.style.cssText = "width: 600px; height: 300px";
  document.body.append(element);
  await event("first-frame");
  const image = await createImageBitmap(await element.toBlob());
  const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 300 }).getContext("2d");
  canvas.drawImage(image, 0, 0, 600, 300);
  const colors = [150, 450, 3].map((x) => [...canvas.getImageData(x, 150, 1, 1).data].slice(0, 3));

  Object.assign(element, { reference: "reference.ply", distorted: "distorted.ply" });
  let result = await event("score");
  while (result.reference.name !== "reference.ply") result = await event("score");
  return { colors, score: result.score };
}

/** In the page: clicks the button with this test id, and says whether it could. */
function click(id: string): boolean {
  const button = document.querySelector("point-grade-test").shadowRoot?.querySelector(`[data-testid=${id}]:enabled`);
  button?.click();
  return Boolean(button);
}

for (const { name, isInstalled, start } of BROWSERS) {
  const test = withCollector.extend<{ driver: Driver }>({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async driver({}, use) {
      const display = await startDisplay();
      try {
        const driver = await start(display.env);
        await use(driver);
        await driver.close();
      } finally {
        display.stop();
      }
    },
  });

  test.describe(name, () => {
    test.skip(!isInstalled, `${name} is not installed`);

    test("scores, draws, and posts a viewing test's votes", async ({ driver, write, expected, collector }) => {
      test.slow();
      const painted = (color) => ply(sphere(2000).map((point) => [...point.slice(0, 3), ...color]));
      write("red.ply", painted([200, 0, 0]));
      write("green.ply", painted([0, 200, 0]));
      await driver.goto(write("element.html", hostPage("/pkg/pointgrade.js")).url);
      expect(await driver.evaluate(scoreAndDraw)).toEqual({
        colors: [
          [200, 0, 0],
          [0, 200, 0],
          [0, 0, 255],
        ],
        score: expect.closeTo(expected, 2),
      });

      const trials = [{ content: "ball", reference: "red.ply", distorted: "green.ply" }];
      const view = { width: 400, height: 200 };
      write(
        "plan.json",
        JSON.stringify({ schema: 1, method: "acr", minimum_seconds: 0.2, post: collector.url, view, trials }),
      );
      const { url } = write(
        "test.html",
        hostPage("/pkg/pointgrade.js", '<point-grade-test src="plan.json" subject="s01"></point-grade-test>'),
      );
      const text = () => driver.evaluate(() => document.querySelector("point-grade-test").shadowRoot.textContent);
      // The second vote comes after a reload, which the first must outlast.
      for (const [grade, then] of [
        [2, "Trial 2 of 2"],
        [5, "Your votes have been sent."],
      ]) {
        await driver.goto(url);
        for (const id of ["start", `vote-${grade}`]) await expect.poll(() => driver.evaluate(click, id)).toBe(true);
        await expect.poll(text).toContain(then);
      }
      const byTrial = Object.fromEntries(collector.votes.map(({ trial, subject, vote }) => [trial, [subject, vote]]));
      expect(byTrial).toEqual({ 1: ["s01", 2], 2: ["s01", 5] });
    });
  });
}
