// The quality map, true color beside it, flights, exports, framing and small screens.
import { add, fired, isCloud, logged, picture, run, set, spy } from "./support/element.ts";
import { expect, noisy, ply, sphere, test } from "./support/index.ts";

const GRADES = {
  Bad: [190, 20, 70],
  Poor: [235, 110, 20],
  Fair: [250, 225, 60],
  Good: [110, 200, 160],
  Excellent: [70, 110, 190],
};
const distance = (a, b) => Math.hypot(...a.map((level, i) => level - b[i]));
const gradeOf = (color) =>
  Object.keys(GRADES).sort((a, b) => distance(GRADES[a], color) - distance(GRADES[b], color))[0];
const gray = (count) => sphere(count).map((point) => [...point.slice(0, 3), 100, 110, 120]);

test.beforeEach(async ({ page, embed }) => {
  await spy(page);
  await embed();
});

/** Shows a pair, and waits for its map. */
async function show(page, write, reference, distorted, properties) {
  const sources = { reference: write("a.ply", ply(reference)).url, distorted: write("b.ply", ply(distorted)).url };
  await add(page, { ...sources, ...properties });
  await fired(page, "load", "map-load");
}

test("the quality map stands beside true color, and shading moves no color to another grade", async ({
  page,
  write,
}) => {
  // The damage grows from left to right.
  const points = gray(20_000);
  const noise = noisy(points, { position: 0, color: 100 });
  const damaged = points.map((point, i) =>
    point.map((value, k) => value + (noise[i][k] - value) * Math.max(0, (point[0] + 40) / 140) ** 2),
  );
  await show(page, write, points, damaged, { map: "quality", layout: "color-and-map", shading: "off" });
  await expect(page.locator("[part=legend]")).toContainText(/Bad\s*Poor\s*Fair\s*Good\s*Excellent/);
  const flat = await picture(page);
  expect(flat.at(85, 150)).toEqual([100, 110, 120]);
  expect(flat.at(385, 150)).toEqual(GRADES.Excellent);
  const mapped = flat.where(isCloud).filter(({ x }) => x >= 300);
  expect(new Set(mapped.map(({ x, y }) => String(flat.at(x, y)))).size).toBeGreaterThanOrEqual(3);

  await set(page, { shading: "auto" });
  const shaded = await picture(page);
  expect(mapped.filter(({ x, y }) => distance(shaded.at(x, y), flat.at(x, y)) > 10).length).toBeGreaterThan(1000);
  expect(mapped.filter(({ x, y }) => gradeOf(shaded.at(x, y)) !== gradeOf(flat.at(x, y)))).toEqual([]);

  const [worst] = await run(page, (element) => element.regions());
  expect(worst.cause).toBe("color");
  expect(worst.center[0]).toBeGreaterThan(30);
});

test("a flight lands on stray points, shows their side, and leaves Space ready", async ({ page, write }) => {
  const strays = Array.from({ length: 5 }, (_, i) => [i, 130, 20, 100, 110, 120]);
  await show(page, write, gray(20_000), [...gray(20_000), ...strays], {
    map: "geometry",
    layout: "flip",
    flipped: true,
  });
  const [region] = await run(page, (element) => element.regions());
  expect(region).toMatchObject({ side: "distorted", center: [expect.any(Number), 130, 20] });
  await run(page, (element, region) => element.flyTo(region), region);
  await expect(page.locator("[part=label]")).toContainText("Distorted");
  expect(isCloud((await picture(page)).at(300, 150))).toBe(true);
  await page.keyboard.press("Space");
  await expect(page.locator("[part=label]")).toContainText("Reference");
});

test("the card, the PLY and the PNG hold what the screen shows, and nothing is scored again", async ({
  page,
  write,
}) => {
  const damaged = gray(6000).map(([x, y, z, ...color], i) => [x, y, z, ...color.map((level) => level + 30 * (i % 2))]);
  await show(page, write, gray(6000), damaged, { map: "color", range: 30, threshold: 20, shading: "off" });
  await run(page, (element) => element.log.splice(0));
  await set(page, { perPoint: true });
  await fired(page, "map-load");
  expect(await logged(page, "progress")).toEqual([]);

  const picked = await run(page, (element) => element.pick(450, 150));
  expect(picked.point.color).toBe(30 * (picked.index % 2));
  await expect(page.locator("[part=card]")).toContainText(new RegExp(`Point’s color\\s*${picked.point.color} `));

  const file = Buffer.from(await run(page, async (element) => [...(await (await element.toPly()).bytes())]));
  const rows = file.subarray(file.indexOf("end_header\n") + 11);
  const colorOf = (row) => String([...rows.subarray((row * rows.length) / 6000).subarray(12, 15)]);
  const seen = await picture(page);
  const onScreen = seen.where(isCloud).filter(({ x }) => x >= 300);
  expect(colorOf(picked.index)).toBe(String(seen.at(450, 150)));
  const [dimmed, hot] = [0, 1].map(colorOf);
  expect(dimmed).not.toBe(hot);
  expect(onScreen.some(({ x, y }) => String(seen.at(x, y)) === dimmed)).toBe(true);

  const whiteNearPoint = async (element) => {
    const pen = new OffscreenCanvas(600, 300).getContext("2d");
    pen.drawImage(await createImageBitmap(await element.toBlob()), 0, 0);
    return pen.getImageData(135, 135, 30, 30).data.filter((level, i) => i % 4 === 0 && level > 252).length;
  };
  expect(await run(page, whiteNearPoint)).toBeGreaterThan(5);
  await run(page, (element) => element.clearPick());
  expect(await run(page, whiteNearPoint)).toBe(0);
});

test("nothing of the last pair is left while the next loads, but the camera if it is kept", async ({ page, write }) => {
  await show(page, write, gray(3000), noisy(gray(3000)), { map: "overall", keepCamera: true });
  await page.getByRole("application").press("ArrowLeft");
  const camera = await run(page, (element) => element.camera);
  const larger = write("c.ply", ply(gray(3000).map(([x, ...rest]) => [2 * x + 50, ...rest]))).url;
  const meanwhile = await run(
    page,
    async (element, url) => {
      element.log.splice(0);
      await Object.assign(element, { reference: url, distorted: url }).updateComplete;
      return [element.result, element.legend, element.histogram(), element.regions()];
    },
    larger,
  );
  expect(meanwhile).toEqual([null, null, null, []]);
  await fired(page, "load");
  expect(await run(page, (element) => element.camera)).toEqual(camera);
});

test("framed-by frames a lone cloud as its reference is framed", async ({ page, write }) => {
  const whole = write("whole.ply", ply(gray(6000))).url;
  const half = write("half.ply", ply(gray(6000).filter(([x]) => x > 0))).url;
  await add(page, { distorted: half, framedBy: whole, blind: true });
  await fired(page, "load");
  const columns = (await picture(page)).where(isCloud).map(({ x }) => x);
  expect(Math.min(...columns)).toBeGreaterThan(290);
  expect(await logged(page, "load")).toMatchObject([{ reference: null }]);
});

test("with align the distorted cloud is drawn where it was scored", async ({ page, write }) => {
  const bumpy = gray(20_000).map(([x, y, z, ...color]) => [x, 0.7 * y, 0.5 * z + 10 * Math.sin(x / 20), ...color]);
  const moved = bumpy.map(([x, ...rest]) => [x + 3, ...rest]);
  await show(page, write, bumpy, moved, { align: true });
  const { position, index } = await run(page, (element) => element.pick(450, 150));
  expect(position[0]).toBeCloseTo(bumpy[index][0], 0);
});

test("reflectance is drawn as gray where there is no color", async ({ page, write }) => {
  const points = sphere().map(([x, y, z]) => [x, y, z, x < 0 ? 10 : 200]);
  await add(page, { reference: write("a.ply", String(ply(points)).replace("red", "intensity")).url });
  await fired(page, "load");
  const seen = await picture(page);
  expect([seen.at(270, 150), seen.at(330, 150)]).toEqual([Array(3).fill(48), Array(3).fill(255)]);
});

test("scoring attributes reach the score, and nonsense acts as the default", async ({ page, pair }) => {
  await add(page, { reference: pair.reference.url, distorted: pair.distorted.url });
  await fired(page, "score");
  const scored = async (attributes) => {
    await run(page, (element) => element.log.splice(0));
    await run(page, (element, all) => Object.entries(all).map((pair) => element.setAttribute(...pair)), attributes);
    await fired(page, "score");
    return run(page, (element) => element.result);
  };
  const plain = await run(page, (element) => element.result);
  const names = ["model", "ignore", "color-bits", "screen", "f-score-threshold"];
  expect(await scored(Object.fromEntries(names.map((name) => [name, "nonsense"])))).toEqual(plain);
  expect(await scored({ ignore: "color, splats", screen: 500, "f-score-threshold": 0.25 })).toMatchObject({
    settings: { ignore: ["color", "splats"], screen: 500 },
    metrics: { threshold: 0.25 },
  });
});

test("at 310 pixels every button is whole, and the card leaves the view free", async ({ page, write }) => {
  await show(page, write, gray(3000), noisy(gray(3000)), { map: "quality" });
  await run(page, (element) => element.style.setProperty("width", "310px"));
  for (const layout of ["side-by-side", "flip", "wipe", "color-and-map"]) {
    await set(page, { layout });
    await picture(page);
    for (const button of await page.getByRole("button").all()) await expect(button).toBeInViewport({ ratio: 1 });
  }
  await page.getByRole("button", { name: "Turn upright" }).click();
  await expect(page.locator("point-grade")).toHaveJSProperty("up", "z");
  await run(page, (element) => element.pick(230, 150));
  expect((await page.locator("[part=card]").boundingBox()).height).toBeLessThan(60);
});

test("a point is no larger than the GPU allows", async ({ page, write }) => {
  await page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { getParameter } = prototype;
    prototype.getParameter = function (name) {
      return name === this.ALIASED_POINT_SIZE_RANGE ? Float32Array.of(1, 10) : getParameter.call(this, name);
    };
  });
  await add(page, { reference: write("a.ply", ply([[1, 2, 3, 255, 255, 255]])).url, pointSize: "40px" });
  await fired(page, "load");
  expect((await picture(page)).where(isCloud).length).toBeCloseTo(Math.PI * 5 ** 2, -1);
});

test("Safari 16.4's library is enough, and an older browser is told what it needs", async ({ page, embed, pair }) => {
  const sources = { reference: pair.reference.url, distorted: pair.distorted.url };
  await page.addInitScript(() => {
    for (const owner of [Promise, Object, Map, AbortSignal, Array]) {
      for (const name of ["withResolvers", "groupBy", "fromAsync"]) delete owner[name];
    }
    delete AbortSignal.any;
  });
  await embed();
  await add(page, sources);
  await fired(page, "score", "first-frame");

  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await embed();
  await add(page, { ...sources, blind: true });
  await expect(page.locator("[part=message]")).toContainText(/too old.*Safari 16\.4/);
});
