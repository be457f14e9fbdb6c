// Regions, picking, the histogram, the legend and the PNG.
import { add, fired, isHot, logged, picture, run, set } from "./support/element.ts";
import { expect, ply, sphere, test } from "./support/index.ts";

const points = sphere(30000).map((point) => [...point.slice(0, 3), 100, 110, 120]);
/** On the far side, a cap is 60 levels too red. All points are a little to the right. */
const damaged = points.map(([x, y, z, red, ...rest]) => [x + 0.25, y, z, z < -85 ? red + 60 : red, ...rest]);

test.beforeEach(async ({ page, embed, write }) => {
  await embed();
  await add(page, {
    reference: write("a.ply", ply(points)).url,
    distorted: write("b.ply", ply(damaged)).url,
    map: "color",
  });
  await fired(page, "load", "score");
});

test("the camera flies round to the worst region", async ({ page }) => {
  expect((await picture(page)).where(isHot)).toEqual([]);
  const regions = await run(page, (element) => element.regions());
  expect(regions[0].center[2]).toBeLessThan(-75);
  expect(regions.map(({ value }) => value)).toEqual(regions.map(({ value }) => value).sort((a, b) => b - a));
  await run(page, (element, region) => element.flyTo(region), regions[0]);
  const { target } = await run(page, (element) => element.camera);
  expect(target).toEqual(regions[0].center.map((value) => expect.closeTo(value)));
  expect(isHot((await picture(page)).at(450, 150))).toBe(true);
});

test("a click shows the point, its match and its patch", async ({ page }) => {
  await set(page, { camera: "180 0 1" });
  await page.mouse.click(450, 150);
  await fired(page, "pick");
  const [picked] = await logged(page, "pick");
  const position = (cloud) => cloud[picked.index].slice(0, 3).map(Math.fround);
  expect(picked).toMatchObject({
    side: "distorted",
    position: position(damaged),
    color: [160, 110, 120],
    match: { index: picked.index, position: position(points), color: [100, 110, 120], distance: expect.closeTo(0.25) },
  });
  expect(Math.hypot(picked.position[0], picked.position[1], picked.position[2] + 100)).toBeLessThan(3);
  const patchColor = ({ maps: { backward } }, index) => backward.color[backward.patch[index]];
  expect(picked.patch.color).toBe(await run(page, patchColor, picked.index));
  await expect(page.locator("[part=card]")).toContainText(/160, 110, 120.*100, 110, 120.*curvature.*roughness/s);

  expect(await run(page, (element) => element.pick(3, 297))).toBeNull();
  await expect(page.locator("[part=card]")).toHaveCount(0);
});

test("the histogram counts every patch, the range rescales and the threshold dims", async ({ page }) => {
  const { histogram, values, legend } = await run(page, (element) => ({
    histogram: element.histogram(10),
    values: [...element.maps.backward.color],
    legend: element.legend,
  }));
  expect(histogram.distorted.reduce((sum, count) => sum + count)).toBe(values.length);
  expect(histogram.distorted[0]).toBe(values.filter((value) => value < histogram.max / 10).length);
  await expect(page.locator("[part=legend]")).toContainText(legend.unit);

  await set(page, { camera: "180 0 1", range: 1000 });
  await expect(page.locator("[part=legend]")).toContainText("1000");
  expect((await picture(page)).where(isHot)).toEqual([]);
  await set(page, { range: 1 });
  const before = await picture(page);
  await set(page, { threshold: 0.01, camera: "90 0 1" });
  const dimmed = await picture(page);
  expect(isHot(before.at(450, 150))).toBe(true);
  expect(dimmed.where(isHot).length).toBeGreaterThan(100);
  const [red, green, blue] = dimmed.at(400, 150);
  expect([red === green, blue > 2 * red]).toEqual([true, true]);

  await set(page, { map: "overall", range: 1, threshold: 0.01 });
  expect(await run(page, ({ legend, threshold }) => [legend.map, legend.range, threshold])).toEqual([
    "overall",
    1,
    0.01,
  ]);

  await set(page, { map: "geometry" });
  const after = await run(page, ({ legend, threshold }) => ({ ...legend, threshold }));
  expect(after).toMatchObject({ range: after.defaultRange, threshold: 0 });
});

test("the PNG holds the view and its legend", async ({ page }) => {
  const [size, cloud, scaleTop] = await run(page, async (element) => {
    const image = await createImageBitmap(await element.toBlob());
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const at = (x, y) => [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)];
    return [[image.width, image.height], at(450, 150), at(200, 260)];
  });
  expect(size).toEqual([600, 300]);
  expect(cloud).toEqual((await picture(page)).at(450, 150));
  expect(isHot(scaleTop)).toBe(true);
});
