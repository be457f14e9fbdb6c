// What <point-grade> draws, read from its canvas.
import { add, fired, isCloud, isHot, logged, picture, run, set, spy } from "./support/element.ts";
import { expect, noisy, ply, sphere, test } from "./support/index.ts";

const painted = (color: number[], count = 6000) => sphere(count).map((point) => [...point.slice(0, 3), ...color]);

test.beforeEach(async ({ page, embed }) => {
  await spy(page);
  await embed();
});

test("a point of color 128 reads back as 128, and surfaces are closed, sparse ones too", async ({ page, write }) => {
  // The far half is red, and would show through any gap.
  const cloud = (count) =>
    ply(painted([128, 128, 128], count).map((p) => (p[2] < 0 ? [...p.slice(0, 3), 255, 0, 0] : p)));
  await add(page, { reference: write("dense.ply", cloud(20000)).url, distorted: write("sparse.ply", cloud(400)).url });
  await fired(page, "load");
  const seen = await picture(page);
  const gray = seen.where((color) => String(color) === "128,128,128");
  for (const center of [150, 450]) {
    expect(gray.filter(({ x, y }) => Math.abs(x - center) < 50 && Math.abs(y - 150) < 50)).toHaveLength(99 * 99);
  }
  expect(seen.at(2, 2)).toEqual([0, 0, 255]);
});

test("damage in one region lights that region and no other", async ({ page, write }) => {
  const points = sphere(60000);
  const damaged = noisy(points, { position: 3, color: 90, where: ([x, y, z]) => x > 45 && y > 45 && z > 30 });
  await add(page, { reference: write("a.ply", ply(points)).url, distorted: write("b.ply", ply(damaged)).url });
  await set(page, { map: "overall" });
  await fired(page, "load", "score");
  for (const perPoint of [false, true]) {
    await set(page, { perPoint });
    await expect(page.locator("[part=progress]")).toHaveCount(0);
    for (const map of ["overall", "color", "geometry"]) {
      await set(page, { map, range: map === "geometry" ? 0.5 : null });
      const hot = (await picture(page)).where(isHot);
      for (const center of [150, 450]) {
        const here = hot.filter(({ x }) => Math.abs(x - center) < 150);
        expect(here.length, map).toBeGreaterThan(300);
        // Patches reach past the damage, but not out of its quarter.
        expect(here.filter(({ x, y }) => x < center - 5 || y > 155).length, map).toBe(0);
      }
    }
  }
  await set(page, { mapOn: "neither", perPoint: false });
  const plain = await picture(page);
  await page.getByRole("button", { name: "Heat map on the distorted cloud" }).click();
  const mixed = await picture(page);
  expect(mixed.at(120, 180)).toEqual(plain.at(120, 180));
  expect(mixed.at(420, 180)).not.toEqual(plain.at(420, 180));
});

test("it draws each cloud in one call, only on change, and a new map recomputes nothing", async ({ page, pair }) => {
  await add(page, { reference: pair.reference.url, distorted: pair.distorted.url, map: "color" });
  await fired(page, "load", "score");
  await picture(page);
  await page.evaluate(() => Object.assign(window, { draws: [], messages: 0 }));
  await set(page, { map: "geometry" });
  await picture(page);
  await set(page, { wipe: 0.3 });
  await picture(page);
  expect(await page.evaluate(() => ({ draws, messages }))).toEqual({ draws: [6000, 6000], messages: 0 });
});

test("the layouts show the right cloud in the right place", async ({ page, write }) => {
  const [red, green] = [
    [255, 0, 0],
    [0, 255, 0],
  ];
  await add(page, { reference: write("a.ply", ply(painted(red))).url });
  await fired(page, "load");
  const colorsAt = async (...xs) => picture(page).then((seen) => xs.map((x) => seen.at(x, 150)));
  expect(await colorsAt(300)).toEqual([red]);
  await set(page, { distorted: write("b.ply", ply(painted(green))).url });
  await expect.poll(() => colorsAt(150, 450)).toEqual([red, green]);
  await set(page, { swapSides: true });
  expect(await colorsAt(150, 450)).toEqual([green, red]);

  await set(page, { layout: "wipe", swapSides: false });
  expect(await colorsAt(299, 300)).toEqual([red, green]);
  await page.getByRole("slider").dragTo(page.locator("point-grade"), { targetPosition: { x: 350, y: 100 } });
  expect(await colorsAt(349, 350)).toEqual([red, green]);
  await page.keyboard.press("Home");
  expect(await colorsAt(299)).toEqual([green]);

  await set(page, { layout: "flip" });
  expect(await colorsAt(300)).toEqual([green]);
  await page.getByRole("application").press("Space");
  expect(await colorsAt(300)).toEqual([red]);
  await page.getByRole("button", { name: "Flip" }).click();
  expect(await colorsAt(300)).toEqual([green]);
  await set(page, { layout: "reference" });
  expect(await colorsAt(300)).toEqual([red]);
});

test("neither a stray point nor survey coordinates change the picture", async ({ page, write }) => {
  const points = sphere().map((point) => point.map((value, i) => (i < 3 ? Math.round(value * 8) / 1024 : value)));
  const survey = ply(points)
    .toString()
    .replaceAll("float", "double")
    .replace(/^(-?\d\S*) (\S+)/gm, (_, x, y) => `${Number(x) + 637_000} ${Number(y) + 4_850_000}`);
  const shown = async (name, bytes) => {
    await run(page, (element) => element.log.splice(0));
    await set(page, { reference: write(name, bytes).url });
    await fired(page, "load");
    return picture(page);
  };
  await add(page, { camera: "33 21 1.5" });
  const plain = await shown("plain.ply", ply(points));
  const far = await shown("survey.ply", survey);
  expect(far.data.filter((level, i) => Math.abs(level - plain.data[i]) > 2).length).toBeLessThan(200);
  const stray = await shown("stray.ply", ply([...points, [1e9, 0, 0, 0, 0, 0]]));
  expect(stray.where(isCloud).length / plain.where(isCloud).length).toBeCloseTo(1, 1);
});

test("a cloud without color is shaded, unless that is turned off", async ({ page, write }) => {
  await add(page, { reference: write("a.ply", ply(painted([]))).url });
  await fired(page, "load");
  const shaded = await picture(page);
  expect(shaded.at(270, 115)[0] - shaded.at(355, 205)[0]).toBeGreaterThan(60);
  await set(page, { shading: "off" });
  const flat = await picture(page);
  expect(flat.at(270, 115)).toEqual(flat.at(355, 205));
});

test("attributes set the point size and the background, and nonsense acts as the default", async ({ page, write }) => {
  await add(page, { reference: write("a.ply", ply([[1, 2, 3, 255, 255, 255]])).url });
  await fired(page, "load");
  const shown = async (attributes) => {
    await run(page, (element, all) => Object.entries(all).map((pair) => element.setAttribute(...pair)), attributes);
    return picture(page);
  };
  const before = await shown({});
  const disk = await shown({ "point-size": "20px" });
  expect(disk.where(isCloud).length / (Math.PI * 10 ** 2)).toBeCloseTo(1, 1);
  expect((await shown({ background: "rebeccapurple" })).at(0, 0)).toEqual([102, 51, 153]);
  const nonsense = Object.fromEntries(
    ["point-size", "layout", "map", "up", "camera", "range", "wipe", "turntable", "shading"].map((name) => [name, "?"]),
  );
  expect((await shown({ ...nonsense, background: "#00f" })).data.equals(before.data)).toBe(true);
});

test("mouse, wheel, touch and keys move the one camera of both views", async ({ page, pair }) => {
  await add(page, { reference: pair.reference.url, distorted: pair.reference.url });
  await fired(page, "load");
  const camera = () => run(page, (element) => element.camera);
  const home = await camera();
  async function drag(button) {
    await page.mouse.move(150, 150);
    await page.mouse.down({ button });
    await page.mouse.move(190, 160, { steps: 2 });
    await page.mouse.up({ button });
  }
  await drag("left");
  expect(await camera()).toEqual({ ...home, yaw: -32, pitch: 8 });
  await drag("right");
  expect((await camera()).target).not.toEqual(home.target);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await camera()).zoom).toBeGreaterThan(1.2);
  const seen = await picture(page);
  const cloud = seen.where(isCloud).filter(({ x }) => x < 300);
  const unlike = cloud.filter(({ x, y }) => String(seen.at(x, y)) !== String(seen.at(x + 300, y)));
  expect(unlike.length).toBeLessThan(cloud.length / 100);

  await page.keyboard.press("Home");
  expect(await camera()).toEqual(home);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("-");
  expect(await camera()).toMatchObject({ yaw: expect.closeTo(19.2), zoom: expect.closeTo(0.82) });

  await page.keyboard.press("Home");
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
  await touch("touchStart", 130, 170);
  await touch("touchMove", 110, 190);
  await touch("touchEnd");
  await expect.poll(camera).toMatchObject({ yaw: 0, zoom: expect.closeTo(2) });
  expect((await logged(page, "camera-change")).at(-1)).toEqual({ ...(await camera()), cause: "user" });
  expect(await logged(page, "pick")).toEqual([]);
});
