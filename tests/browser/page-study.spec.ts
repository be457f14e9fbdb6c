// The page with many files: the table, the plot, the exports, and access for everyone.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { button, drop, expectScore, inspected, pick, pickWith, saved, scored, viewed, visit } from "./page-support.ts";
import { test as base, expect, noisy, ply, pointgrade, sphere } from "./support/index.ts";

/** Two codecs with the same decodes, one of which needs half the bytes: a BD-rate of exactly −50%. */
const test = base.extend({
  async study({ write, folder }, use) {
    write("study/sphere.ply", ply(sphere()));
    write("study/notes.txt", "not a cloud");
    for (const [codec, bytes] of [
      ["new", 750],
      ["old", 1500],
    ] as const) {
      for (const rate of [1, 2, 3]) {
        write(`study/${codec}/r${rate}.ply`, ply(noisy(sphere(), { position: 4 / rate, color: 30 / rate })));
        write(`study/${codec}/r${rate}.bin`, new Uint8Array(bytes * rate));
      }
    }
    await use(join(folder, "study"));
  },
});

const rows = (page) => page.locator("tbody tr");
const finished = (page, text = "6 of 6 scored") => expect(page.getByText(text)).toBeVisible();

test("a dropped folder fills a table that sorts, and a bad file spoils only its row", async ({
  page,
  study,
  write,
}) => {
  write("study/a/r1.ply", "<html></html>");
  await visit(page);
  await drop(page, study);
  await finished(page, "6 of 7 scored, 1 failed");
  await expect(page.getByRole("alert")).toHaveText(/a\/r1\.ply.*web page/);
  await expect(rows(page).first()).toContainText("web page");
  await expect(page.getByTestId("score")).toBeVisible();

  await button(page, "Bytes").click();
  await button(page, "Bytes").click();
  await expect(rows(page).locator("th")).toHaveText(
    ["old/r3", "old/r2", "new/r3", "new/r2", "old/r1", "new/r1", "a/r1"].map((name) => `${name}.ply`),
  );

  await inspected(page);
  await page.getByRole("radio", { name: "Overall" }).check();
  await page.getByLabel("Legend range").fill("50");
  const legend = await viewed(page, "legend");
  await button(page, "old/r3.ply").click();
  const result = scored({ path: join(study, "sphere.ply") }, { path: join(study, "old/r3.ply") });
  await expectScore(page, result);
  await expect.poll(async () => (await viewed(page, "result"))?.distorted.name).toBe("study/old/r3.ply");
  await expect.poll(() => viewed(page, "legend")).toEqual(legend);

  await button(page, "Remove a/r1.ply").click();
  await finished(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a row keeps its score when its file has left the disk and it is opened", async ({ page, study }) => {
  await visit(page);
  await drop(page, study);
  await finished(page);
  await inspected(page);
  const before = String(await saved(page, "All as JSON"));
  rmSync(join(study, "old/r3.ply"));
  await button(page, "old/r3.ply").click();
  await expect(page.getByRole("alert")).toContainText("The heat maps could not be made.");
  await expectScore(page, JSON.parse(before).at(-1));
  await expect(page.locator(".chart .point")).toHaveCount(6);
  expect(String(await saved(page, "All as JSON"))).toBe(before);
});

test("opening a row does not read its reference again", async ({ page, study }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.calls = [];
    Worker.prototype.postMessage = function (message, ...rest) {
      window.calls.push(message.argumentList?.[1]?.value);
      post.call(this, message, ...rest);
    };
  });
  await visit(page);
  await drop(page, study);
  await finished(page);
  await inspected(page);
  await page.evaluate(() => window.calls.splice(0));
  await button(page, "old/r3.ply").click();
  await expect.poll(() => page.evaluate(() => window.calls)).toContain("draw_side");
  expect(await page.evaluate(() => window.calls)).not.toContain("draw_cloud");
});

test("bitstreams, a table or typing give sizes, curves and BD-rates", async ({ page, study, write }) => {
  await visit(page);
  await pickWith(page, "Folder", study);
  await finished(page);
  await expect(rows(page).first().locator("td").nth(6)).toHaveText("1");
  await expect(page.locator(".chart .curve")).toHaveCount(2);
  await expect(page.locator(".chart .point")).toHaveCount(6);
  await page.getByRole("radio", { name: "D1" }).check();
  await expect(page.locator(".chart")).toContainText("D1 PSNR");
  await expect(page.locator(".bd-rates")).toHaveText(/old\s+\+100\.00%/);
  await page.getByLabel("Anchor").selectOption("old");
  await expect(page.locator(".bd-rates")).toHaveText(/new\s+-50\.00%/);

  await pick(
    page,
    write("sizes.csv", "Distorted;Codec;Bytes\nnew\\r1.ply;x;150\nnew\\r2.ply;x;300\nnew\\r3.ply;x;450\n"),
  );
  await expect(page.locator(".bd-rates")).toHaveText(/x\s+-90\.00%/);

  await page.getByLabel("Bytes of new/r3.ply").fill("10");
  await page.keyboard.press("Enter");
  await expect(page.locator(".bd-rates")).toContainText("x does not improve with size");
  await expect(page.locator(".bd-rates")).not.toContainText("%");

  await page.getByLabel("Bytes of new/r3.ply").fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Bytes of new/r3.ply")).toHaveValue("");
  await expect(page.locator(".chart .point")).toHaveCount(5);
  const before = await page.locator(".bd-rates").innerText();
  await Promise.all([
    page.waitForEvent("dialog").then((dialog) => dialog.dismiss()),
    button(page, "Start over").click(),
  ]);
  await drop(page, study);
  await expect(page.getByText("took the place of what was there")).toBeVisible();
  await finished(page);
  await expect(page.locator(".bd-rates")).toHaveText(before, { useInnerText: true });
});

test("a sequence is plotted, stepped and played under one camera and one peak", async ({ page, write, folder }) => {
  for (const frame of [1, 2, 3]) {
    const points = sphere(2000).map(([x, ...rest]) => [x * frame, ...rest]);
    write(`walk/ref/walk_${frame}.ply`, ply(points));
    for (const rate of [1, 2])
      write(`walk/gpcc/r${rate}/walk_${frame}.ply`, ply(noisy(points, { position: 4 / rate })));
  }
  await visit(page);
  await drop(page, join(folder, "walk"));
  await finished(page);
  await inspected(page);
  const timeline = page.locator("grade-timeline");
  await expect(timeline.locator(".curve")).toHaveCount(2);
  const batch = pointgrade("score", join(folder, "walk/ref"), join(folder, "walk/gpcc/r1"), "--json")
    .trim()
    .split("\n");
  const psnrs = JSON.parse(String(await saved(page, "All as JSON"))).map(({ metrics }) => metrics.d1_psnr);
  for (const [i, line] of batch.entries()) expect(psnrs[i]).toBeCloseTo(JSON.parse(line).metrics.d1_psnr, 3);

  const camera = await page
    .locator("point-grade")
    .evaluate((view) => Object.assign(view, { camera: "40 10 2" }).camera);
  const showing = (name) =>
    expect.poll(async () => (await viewed(page, "result"))?.distorted.name).toBe(`walk/gpcc/${name}.ply`);
  await page.keyboard.press("ArrowRight");
  await showing("r1/walk_2");
  await timeline.locator(".curve").last().locator(".point").first().click({ force: true });
  await showing("r2/walk_1");
  await button(page, "Play").click();
  await showing("r2/walk_3");
  await expect(button(page, "Play")).toBeVisible();
  expect(await viewed(page, "camera")).toEqual(camera);
});

test("a stranger raises a question, whose answer starts anew", async ({ page, pair, write }) => {
  const [banana, decode] = [write("banana.ply", ply(sphere(3000))), write("banana_r1.ply", ply(noisy(sphere(3000))))];
  await visit(page);
  await pick(page, pair.reference, pair.distorted);
  await inspected(page);
  await pick(page, banana);
  await expect(page.getByText("is named unlike the clouds here")).toBeVisible();
  await pick(page, decode);
  await expectScore(page, scored(banana, decode));
  await button(page, "Start anew with it").click();
  await expect(button(page, "Distorted banana_r1.ply")).toBeVisible();
});

test("a pair is exported as the command line would", async ({ page, pair, folder }) => {
  const { reference, distorted } = pair;
  await visit(page);
  await pick(page, reference, distorted);
  await inspected(page);
  const [json, result] = [JSON.parse(String(await saved(page, "JSON"))), scored(reference, distorted)];
  expect(Object.keys(json).sort()).toEqual(Object.keys(result).sort());
  expect(json.score).toBeCloseTo(result.score, 3);

  const header = (csv) => String(csv).split("\n")[0];
  expect(header(await saved(page, "CSV"))).toBe(header(pointgrade("score", reference.path, distorted.path, "--csv")));

  const png = await saved(page, "PNG");
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeCloseTo((await page.locator("point-grade").boundingBox()).width, -1);

  const heatmap = join(folder, "heatmap.ply");
  pointgrade("score", reference.path, distorted.path, "--heatmap", heatmap);
  const exported = await saved(page, "Distorted PLY");
  expect(exported.equals(readFileSync(heatmap))).toBe(true);
  const other = await saved(page, "Reference PLY");
  expect(other.length).toBe(exported.length);
  expect(other.equals(exported)).toBe(false);
});

test("a study is exported whole, and names stay text in the page, the SVG and the CSV", async ({
  page,
  study,
  write,
}) => {
  const name = "=1+<img src=x onerror=alert(1)>&\x01";
  write(`study/${name}/r1.ply`, ply(noisy(sphere())));
  write(`study/${name}/r1.bin`, "bits");
  await visit(page);
  await drop(page, study);
  await finished(page, "7 of 7 scored");
  await expect(page.locator("img[onerror]")).toHaveCount(0);

  const results = JSON.parse(String(await saved(page, "All as JSON")));
  expect(results.map(({ bytes }) => bytes)).toEqual([4, 750, 1500, 2250, 1500, 3000, 4500]);
  const csv = String(await saved(page, "All as CSV"));
  expect(csv.trim().split("\n")).toHaveLength(8);
  expect(csv).not.toMatch(/(^|,)"?=/m);

  const svg = String(await saved(page, "SVG"));
  const [shown, exported] = await page.locator(".chart").evaluate((chart, svg) => {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    return [chart, parsed].map((root) =>
      [...root.querySelectorAll("*")].map((part) => part.tagName + part.getAttribute("transform")),
    );
  }, svg);
  expect(exported).toEqual(shown);
  expect(svg).toContain("&lt;img");
});

test("axe finds nothing serious, in light or dark, and a phone need not scroll sideways", async ({
  page,
  study,
  write,
}) => {
  write("study/bad/r1.ply", "");
  async function check() {
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["dark", 340],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 700 });
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  }
  await visit(page);
  await check();
  await drop(page, study);
  await finished(page, "6 of 7 scored");
  await inspected(page);
  await check();
});

test("the keyboard alone picks files, changes the map and opens a row", async ({ page, pair, write }) => {
  async function tabTo(target) {
    for (let i = 0; i < 80 && !(await target.evaluate((element) => element.matches(":focus"))); i++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  }
  await visit(page);
  // The browser takes a moment to start handing choosers over, so this must come well before the key.
  const opened = page.waitForEvent("filechooser");
  await tabTo(page.getByTestId("files"));
  await page.keyboard.press("Space");
  const chooser = await opened;
  await chooser.setFiles([pair.reference.path, pair.distorted.path, write("same.ply", ply(sphere())).path]);
  await inspected(page);
  await tabTo(page.getByRole("radio", { name: "Quality" }));
  await page.keyboard.press("ArrowRight");
  expect(await viewed(page, "map")).toBe("overall");
  await tabTo(button(page, "same.ply"));
  await page.keyboard.press("Enter");
  await expectScore(page, { score: 5 });
});

test("more files take no more memory for maps, and files of one name keep their own rows", async ({
  page,
  pair,
  write,
}) => {
  const session = await page.context().newCDPSession(page);
  async function bufferBytes() {
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).backingStorageSize;
  }
  const more = Array.from({ length: 20 }, (_, i) => write(`${i}/r01.ply`, ply(sphere(6000 + i))));
  await visit(page);
  await pick(page, pair.reference, pair.distorted);
  await inspected(page);
  await pick(page, more[0]);
  await finished(page, "2 of 2 scored");
  const before = await bufferBytes();
  await pick(page, ...more.slice(1));
  await finished(page, "21 of 21 scored");
  // The maps of one pair take 48 kB, so keeping them all would take 900.
  await expect.poll(async () => (await bufferBytes()) - before).toBeLessThan(450_000);
});
