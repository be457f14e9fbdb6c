// <point-grade> as a guest on someone's page: sources, failures, contexts and memory.
import { add, canvasOf, fired, isCloud, logged, picture, run, set, spy } from "./support/element.ts";
import { expect, ply, sphere, test } from "./support/index.ts";

test.beforeEach(async ({ page, embed }) => {
  await spy(page);
  await embed();
});

test("it scores as score() does, from a File and from bytes, with a given model and peak", async ({ page, pair }) => {
  await add(page, { model: "local", peak: 255 });
  const expected = await run(
    page,
    async (element, pair) => {
      const [a, b] = await Promise.all(
        [pair.reference, pair.distorted].map(async ({ url }) => (await fetch(url)).bytes()),
      );
      Object.assign(element, { reference: new File([a], "<b>a</b>.ply"), distorted: b });
      const { score } = await import("/pkg/pointgrade.js");
      return score(element.reference, b, { model: "local", peak: 255 });
    },
    pair,
  );
  await fired(page, "load", "score", "progress", "first-frame");
  expect(await logged(page, "score")).toEqual([expected]);
  await expect(page.locator("[part=score]")).toContainText(expected.score.toFixed(2));
  await expect(page.locator("[part=label]").first()).toContainText("<b>a</b>.ply");
});

test("a source that changes in mid-load shows only the last", async ({ page, pair, write }) => {
  const held = [];
  await page.route("**/slow.ply", (route) => held.push(route));
  await add(page, { reference: pair.reference.url, distorted: "slow.ply" });
  await expect.poll(() => held.length).toBe(1);
  // The second is replaced while it is being scored.
  await run(
    page,
    (element, [second, last]) => {
      element.distorted = second;
      element.addEventListener("progress", function replace({ detail }) {
        if (!detail.fraction) return;
        element.removeEventListener("progress", replace);
        element.distorted = last;
      });
    },
    [pair.distorted.url, write("last.ply", ply(sphere(3000).map(([x, y, z]) => [x, y, z, 0, 255, 0]))).url],
  );
  await fired(page, "load", "score");
  await held[0].fulfill({ path: pair.distorted.path });
  expect((await picture(page)).at(450, 150)).toEqual([0, 255, 0]);
  expect(await logged(page, "load")).toMatchObject([{ distorted: { points: 3000 } }]);
  expect(await logged(page, "score")).toMatchObject([{ distorted: { name: "last.ply" } }]);
  expect(await logged(page, "error")).toEqual([]);
});

test("a 404 and a web page each give one error that says so, and the next file loads", async ({
  page,
  pair,
  write,
}) => {
  await page.evaluate(() => addEventListener("error", () => document.body.append("bubbled")));
  await add(page, { reference: pair.reference.url, distorted: "missing.ply" });
  await fired(page, "error");
  await set(page, { distorted: write("login.ply", "<!doctype html><html><title>Sign in</title></html>").url });
  await expect(page.locator("[part=message]")).toContainText(/login\.ply.*web page/);
  await set(page, { distorted: pair.distorted.url });
  await fired(page, "load", "score");
  expect(await logged(page, "error")).toEqual([
    expect.stringMatching(/missing\.ply.*404/),
    expect.stringMatching(/login\.ply.*web page/),
  ]);
  await expect(page.getByText("bubbled")).toHaveCount(0);
});

test("a precomputed result is shown in place of its own, until the sources change", async ({ page, pair }) => {
  await add(page, { map: "overall" });
  await run(
    page,
    async (element, [reference, distorted]) => {
      const { score } = await import("/pkg/pointgrade.js");
      const precomputed = score(reference, distorted, { maps: true }).then((result) => ({ ...result, score: 1.23 }));
      Object.assign(element, { reference, distorted, precomputed });
    },
    [pair.reference.url, pair.distorted.url],
  );
  await expect(page.locator("[part=score]")).toContainText("1.23");
  await expect(page.locator("[part=legend]")).toBeVisible();
  await set(page, { distorted: pair.reference.url });
  await expect(page.locator("[part=score]")).toContainText("5.00");
});

test("cancel stops it quietly, and reload starts again", async ({ page, pair }) => {
  await add(page, {});
  await run(page, (element) => element.addEventListener("progress", () => element.cancel(), { once: true }));
  await set(page, { reference: pair.reference.url, distorted: pair.distorted.url });
  await fired(page, "progress");
  await expect(page.locator("[part=progress]")).toHaveCount(0);
  await run(page, (element) => element.reload());
  await fired(page, "load", "score");
  expect(await logged(page, "score")).toHaveLength(1);
  expect(await logged(page, "error")).toEqual([]);
});

test("without WebGL it still scores, and says why there is no picture", async ({ page, pair }) => {
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await add(page, { reference: pair.reference.url, distorted: pair.distorted.url });
  await fired(page, "load", "score");
  await expect(page.locator("[part=message]")).toContainText("no WebGL");
  expect(await logged(page, "error")).toEqual([]);
});

for (const restored of [true, false]) {
  test(`a lost context comes back, ${restored ? "restored" : "never restored"} by the browser`, async ({
    page,
    pair,
  }) => {
    await add(page, { reference: pair.reference.url, distorted: pair.distorted.url, map: "overall" });
    await fired(page, "load", "score");
    const before = await picture(page);
    await page.evaluate(async (restored) => {
      const [gl] = liveContexts();
      const switches = gl.getExtension("WEBGL_lose_context");
      switches.loseContext();
      await new Promise((resolve) => gl.canvas.addEventListener("webglcontextlost", resolve));
      if (restored) setTimeout(() => switches.restoreContext());
    }, restored);
    await expect.poll(async () => (await canvasOf(page)).data.equals(before.data)).toBe(true);
    expect(await page.evaluate(() => liveContexts().length)).toBe(1);
  });
}

test("twenty on one screen all draw and all answer; off screen they hold no context", async ({ page, write }) => {
  const { url } = write("a.ply", ply(sphere(500)));
  await page.evaluate(async (reference) => {
    const loads = Array.from({ length: 20 }, () => {
      const element = Object.assign(document.createElement("point-grade"), { reference, background: "#00f" });
      element.style = "display: inline-block; width: 100px; height: 100px";
      document.body.append(element);
      return new Promise((resolve) => element.addEventListener("load", resolve));
    });
    await Promise.all(loads);
  }, url);
  for (let i = 0; i < 20; i++) expect((await canvasOf(page, i)).where(isCloud).length).toBeGreaterThan(1000);
  await page.locator("point-grade").evaluateAll((all) => all.map((one) => one.setAttribute("background", "red")));
  for (let i = 0; i < 20; i++) await expect.poll(async () => (await canvasOf(page, i)).at(0, 0)).toEqual([255, 0, 0]);
  expect(await page.evaluate(() => liveContexts().length)).toBeLessThanOrEqual(8);
  await page.evaluate(() => document.body.style.setProperty("margin-top", "5000px"));
  await page.waitForFunction(() => liveContexts().length === 0);
});

test("creating and removing it 100 times leaks no context, worker or memory", async ({ page, write }) => {
  test.slow();
  const { url } = write("a.ply", ply(sphere(2000)));
  const session = await page.context().newCDPSession(page);
  async function cycles(count) {
    await page.evaluate(
      async ([url, count]) => {
        window.made ??= [];
        for (let i = 0; i < count; i++) {
          const element = Object.assign(document.createElement("point-grade"), { reference: url, distorted: url });
          element.style = "width: 120px; height: 60px";
          made.push(new WeakRef(element));
          document.body.append(element);
          // Removed at each stage of its life.
          await new Promise((resolve) => element.addEventListener(["progress", "score", "load"][i % 3], resolve));
          element.remove();
        }
      },
      [url, count],
    );
    await expect
      .poll(async () => {
        await session.send("HeapProfiler.collectGarbage");
        return page.evaluate(() => made.filter((held) => held.deref()).length + liveContexts().length);
      })
      .toBe(0);
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    return usedSize + backingStorageSize;
  }
  const warm = await cycles(12);
  expect((await cycles(100)) - warm).toBeLessThan(1_000_000);
  expect(await page.evaluate(() => workers.size <= navigator.hardwareConcurrency)).toBe(true);
});
