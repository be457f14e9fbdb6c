// What a subjective test needs of <point-grade>.
import { add, fired, logged, picture, run, set, spy } from "./support/element.ts";
import { expect, ply, sphere, test } from "./support/index.ts";

test.beforeEach(async ({ page, embed }) => {
  await spy(page);
  await embed();
});

test("blind reveals no score, heat map or file name", async ({ page, pair }) => {
  await add(page, { reference: pair.reference.url, distorted: pair.distorted.url });
  await fired(page, "load", "score");
  const plain = await picture(page);
  await run(page, (element) => element.log.splice(0));
  await set(page, { blind: true, map: "overall" });
  await fired(page, "load", "first-frame");
  await page.mouse.click(450, 150);
  expect((await picture(page)).data.equals(plain.data)).toBe(true);

  const told = () =>
    run(page, (element) => ({
      text: element.shadowRoot.textContent.trim(),
      names: /\.ply|reference|distorted/i.test(element.shadowRoot.innerHTML),
      data: [element.result, element.maps, element.legend, element.picked, element.histogram(), ...element.regions()],
    }));
  expect(await told()).toEqual({ text: "", names: false, data: [null, null, null, null, null] });
  expect(await logged(page, "score")).toEqual([]);

  await set(page, { distorted: "missing.ply" });
  await fired(page, "error");
  expect(await told()).toMatchObject({ text: "The clouds could not be loaded.", names: false });
  await expect(page.locator("canvas")).toBeHidden();
});

test("a slow GPU draws a subset while the camera moves, but never when blind", async ({ page, write }) => {
  await add(page, { reference: write("a.ply", ply(sphere(100_000))).url });
  await page.evaluate(() => {
    // Each frame seems to take a second.
    const { fenceSync } = WebGL2RenderingContext.prototype;
    const now = performance.now.bind(performance);
    let late = 0;
    performance.now = () => now() + late;
    WebGL2RenderingContext.prototype.fenceSync = function (...args) {
      late += 1000;
      return fenceSync.apply(this, args);
    };
  });
  const orbit = () =>
    run(page, async (element) => {
      for (draws.length = 0; draws.length < 3; await new Promise(requestAnimationFrame)) {
        element.camera = { yaw: element.camera.yaw + 1 };
      }
      return Math.min(...draws);
    });
  await fired(page, "load");
  expect(await orbit()).toBe(50_000);
  await page.waitForFunction(() => draws.at(-1) === 100_000);
  await set(page, { blind: true });
  expect(await orbit()).toBe(100_000);
});

test("the turntable starts at the first frame, and ignores the user", async ({ page, pair }) => {
  await add(page, { blind: true, turntable: 3600, camera: "10 20 1", distorted: pair.distorted.url });
  await fired(page, "first-frame");
  await page.mouse.move(300, 150);
  await page.mouse.down();
  await page.mouse.move(400, 250);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await logged(page, "camera-change")).length).toBeGreaterThan(10);
  const [{ time }] = await logged(page, "first-frame");
  const { camera, now } = await run(
    page,
    (element) =>
      new Promise((resolve) =>
        element.addEventListener("camera-change", ({ detail }) => resolve({ camera: detail, now: performance.now() })),
      ),
  );
  expect(camera).toMatchObject({ pitch: 20, zoom: 1, cause: "turntable" });
  expect((camera.yaw - 10) / (0.0001 * (now - time))).toBeCloseTo(1, 0);
});

test("preloaded clouds are neither fetched nor read again", async ({ page, pair }) => {
  const [reference, distorted] = [pair.reference.url, pair.distorted.url];
  await add(page, { blind: true });
  await run(page, (element, sources) => element.preload(...sources), [reference, distorted]);
  await page.route("**/*.ply", (route) => route.abort());
  const before = await page.evaluate(() => messages);
  await set(page, { reference, distorted });
  await fired(page, "load", "first-frame");
  expect(await page.evaluate(() => messages)).toBe(before);
  await expect(run(page, (element) => element.preload("missing.ply"))).rejects.toThrow("missing.ply");
});
