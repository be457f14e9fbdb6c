// The page with one pair: files in, a score out, and what happens when that fails.
import { readFileSync } from "node:fs";
import {
  button,
  drop,
  expectScore,
  gateWorkers,
  inspected,
  pick,
  pickWith,
  scored,
  viewed,
  visit,
} from "./page-support.ts";
import { data, expect, noisy, ply, sphere, test } from "./support/index.ts";

test("a dropped pair gets the command line's score, interval, metrics and notes", async ({ page, pair }) => {
  await visit(page);
  await drop(page, pair.distorted.path, pair.reference.path);
  const result = scored(pair.reference, pair.distorted);
  await expectScore(page, result);
  const verdict = page.locator("grade-verdict");
  const details = page.locator("grade-details");
  await expect(verdict.locator(".grade")).toHaveText(
    ["Bad", "Poor", "Fair", "Good", "Excellent"][Math.round(result.score) - 1],
  );
  await expect(verdict).toContainText(result.interval.map((end) => end.toFixed(1)).join(" to "));
  for (const name of ["d1", "d2", "y", "cb", "cr"])
    await expect(details).toContainText(result.metrics[`${name}_psnr`].toFixed(2));
  await expect(details).toContainText(`Peak ${Number(result.metrics.peak.toPrecision(6))}`);
  await expect(details.getByText("F-score", { exact: true })).toBeHidden();
  for (const fold of [/^More metrics/, /^Notes/]) await details.getByText(fold).click();
  await expect(details.locator(".further")).toContainText(result.metrics.f_score.toFixed(4));
  await expect(page.locator(":is(.faults p, .notes li)")).toHaveText(result.notes);
  expect([await viewed(page, "map"), await viewed(page, "layout")]).toEqual(["quality", "color-and-map"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the benchmark pair gets the command line's score", async ({ page }) => {
  const [reference, distorted] = ["reference", "distorted"].map((name) => ({ path: data(`bench/${name}.ply`) }));
  await visit(page);
  await drop(page, reference.path, distorted.path);
  const shown = Number(await page.getByTestId("score").textContent());
  await page.close();
  expect(Math.abs(shown - scored(reference, distorted).score)).toBeLessThan(0.01);
});

test("files come one at a time, and swap roles", async ({ page, write }) => {
  const [whole, part] = [write("a.ply", ply(sphere())), write("b.ply", ply(noisy(sphere(3000))))];
  await visit(page);
  await pick(page, whole);
  await expect(page.getByText("Now add the distorted cloud.")).toBeVisible();
  await pick(page, part);
  await expectScore(page, scored(whole, part));
  await expect(page.getByText("The names do not say which cloud is the original.")).toBeVisible();
  await button(page, "Swap reference and distorted").click();
  await expect(button(page, "Reference b.ply")).toBeVisible();
  await expect(page.getByText("6,000 points against 3,000")).toBeVisible();
  await expectScore(page, scored(part, whole));
  await pickWith(page, "Reference b.ply", whole.path);
  await expectScore(page, { score: 5 });
  await button(page, "Start over").click();
  await expect(page.getByText("Drop point clouds here")).toBeVisible();
  await button(page, "Undo").click();
  await expectScore(page, { score: 5 });
});

test("no old score stands while a new one is computed, which can be canceled", async ({ page, pair, write }) => {
  const next = write("next.ply", ply(noisy(sphere(), { color: 40 })));
  const workers = await gateWorkers(page);
  await visit(page);
  await pick(page, pair.reference, pair.distorted);
  await inspected(page);
  await workers.hold();
  await pick(page, next);
  await expect(page.getByRole("progressbar", { name: "Scoring" })).toBeVisible();
  await expect(page.getByTestId("score")).toHaveCount(0);
  await expect(page.locator("point-grade")).toBeHidden();
  await expect(page.getByText("No region differs.")).toHaveCount(0);
  await button(page, "Cancel").click();
  await workers.release();
  await expect(page.getByText("Canceled.")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Score again").click();
  await expectScore(page, scored(pair.reference, next));
});

test("after any bad file the page names the cause and takes the next", async ({ page, pair, write }) => {
  const cut = write("cut.ply", ply(sphere()).subarray(0, 200_000));
  const result = scored(pair.reference, pair.distorted);
  const failures = [
    { files: [pair.reference, cut], message: /cut\.ply.*truncated.*row/, next: [pair.distorted] },
    {
      files: [pair.reference, write("a.zip", "PK\x03\x04")],
      message: /a\.zip.*ZIP/,
      next: [pair.reference, pair.distorted],
    },
    { files: [write("original.ply", ""), pair.distorted], message: /original\.ply.*empty/, next: [pair.reference] },
    { files: [cut], message: /cut\.ply/, next: [pair.reference, pair.distorted] },
  ];
  await visit(page);
  for (const { files, message, next } of failures) {
    await pick(page, ...files);
    await expect(page.getByRole("alert")).toHaveText(message);
    await expect(page.getByTestId("score")).toHaveCount(0);
    await pick(page, ...next);
    await expectScore(page, result);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await button(page, "Start over").click();
  }
});

test("a model is chosen or loaded, the peak is set, and a damaged model costs nothing", async ({
  page,
  pair,
  write,
}) => {
  const { reference, distorted } = pair;
  await visit(page);
  await pick(page, reference, distorted);
  await page.getByText("Model: default").click();
  await page.getByLabel("Model", { exact: true }).selectOption("patch");
  await expectScore(page, scored(reference, distorted, "--model", "patch"));

  const mine = write("mine.json", readFileSync("models/local.json"));
  await pickWith(page, "Load a model file", mine.path);
  const result = scored(reference, distorted, "--model", mine.path, "--peak", "1023");
  await page.getByLabel("Peak", { exact: true }).fill("1023");
  await page.keyboard.press("Enter");
  await expect(page.locator(".metrics")).toContainText(result.metrics.d1_psnr.toFixed(2));
  await expectScore(page, result);

  await pick(page, write("damaged.json", "{"));
  await expect(page.getByRole("alert")).toContainText("damaged.json");
  await expectScore(page, result);

  // The model that was loaded stays, whatever becomes of its file.
  write("mine.json", readFileSync("models/patch.json"));
  await page.getByLabel("Peak", { exact: true }).fill("511");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Peak 511")).toBeVisible();
  await expectScore(page, result);

  await button(page, "Start over").click();
  await pick(page, reference, distorted);
  await expect(page.getByText("Model: default · Peak: automatic")).toBeVisible();
});

test("a foreign file is named, and the good result stays", async ({ page, pair, write }) => {
  await visit(page);
  await pick(page, pair.reference, pair.distorted);
  await inspected(page);
  for (const foreign of [write("photo.jpg", "\xff\xd8\xff"), write("other/distorted.ply", "<html></html>")]) {
    await pick(page, foreign);
    await expect(page.getByRole("alert")).toContainText(foreign.path.split("/").at(-1));
    await expectScore(page, scored(pair.reference, pair.distorted));
    await expect(page.locator("tbody tr")).toHaveCount(0);
  }
});

test("a fault stands by the score, with the setting that answers it", async ({ page, pair, write }) => {
  const bare = write("bare_dec.ply", ply(sphere().map((point) => point.slice(0, 3))));
  await visit(page);
  await pick(page, pair.reference, bare);
  await expect(page.getByRole("list", { name: "Faults" })).toContainText(
    scored(pair.reference, bare).faults[0].message,
  );
  await button(page, "Judge geometry alone").click();
  await expectScore(page, scored(pair.reference, bare, "--ignore", "color"));
  await page.getByLabel("Screen").fill("300");
  await page.keyboard.press("Enter");
  await expect
    .poll(async () => (await viewed(page, "result"))?.settings)
    .toMatchObject({ ignore: ["color"], screen: 300 });
});

test("one cloud is compressed to a ladder, whose files score as shown", async ({ page, pair, write }) => {
  await visit(page);
  // Its name says that it is a decode, which does not keep it from being compressed.
  await pick(page, write("scan_dec.ply", readFileSync(pair.reference.path)));
  await button(page, "Compress").click();
  await expect(page.getByText("6 of 6 scored")).toBeVisible();
  await expect(page.locator(".chart .point")).toHaveCount(6);
  const row = page.locator("tbody tr").nth(2);
  const [download] = await Promise.all([page.waitForEvent("download"), row.getByTitle("Download").click()]);
  const bytes = readFileSync(await download.path());
  await expect(row.getByLabel(/^Bytes/)).toHaveValue(String(bytes.length));
  await expect(row).toContainText(scored(pair.reference, write("rung.drc", bytes)).score.toFixed(2));
});

test("the export menu stays on the screen", async ({ page, pair }) => {
  await visit(page);
  await pick(page, pair.reference, pair.distorted);
  await button(page, "Export").click();
  for (const width of [340, 760, 1120]) {
    await page.setViewportSize({ width, height: 700 });
    const box = await page.locator(".dropdown").boundingBox();
    expect([box.x >= 0, box.x + box.width <= width]).toEqual([true, true]);
  }
});

test("the sample works with one click, and more damage scores lower", async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 400 });
  await visit(page);
  await button(page, "Try the sample").click();
  await expect(page.getByTestId("score")).toHaveText(/^\d\.\d\d$/);
  const scores = [];
  await page.getByRole("radio", { name: "Color noise" }).check();
  for (const strength of ["0", "1"]) {
    await page.getByLabel("Strength").fill(strength);
    scores.push(Number(await page.getByTestId("score").textContent()));
  }
  expect(scores[0]).toBe(5);
  expect(scores[1]).toBeLessThan(4);
});

test("without WebGL the page scores, and says why there is no picture", async ({ page, pair }) => {
  await page.addInitScript(() => {
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
      const original = prototype.getContext;
      prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : original.call(this, kind, ...rest);
      };
    }
  });
  await visit(page);
  await pick(page, pair.reference, pair.distorted);
  await expectScore(page, scored(pair.reference, pair.distorted));
  await expect(page.locator("point-grade").getByText(/WebGL/)).toBeVisible();
  await button(page, "Export").click();
  await expect(button(page, "PNG")).toBeDisabled();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the controls set the view, the legend and the threshold, and fly to the damage", async ({ page, write }) => {
  const dented = write("dented.ply", ply(noisy(sphere(20_000), { position: 4, where: ([x]) => x > 85 })));
  await visit(page);
  await pick(page, write("reference.ply", ply(sphere(20_000))), dented);
  await inspected(page);
  for (const name of ["Geometry", "Wipe", "Per point"]) await page.getByRole("radio", { name }).check();
  await page.getByLabel("Point size").fill("2");
  await page.getByLabel("Background").fill("#ffffff");
  await page.getByLabel("Up axis").selectOption("z");
  await page.getByLabel("Depth shading").selectOption("off");
  const settings = {
    map: "geometry",
    layout: "wipe",
    perPoint: true,
    pointSize: "2",
    background: "#ffffff",
    up: "z",
    shading: "off",
  };
  for (const [name, value] of Object.entries(settings)) expect(await viewed(page, name)).toBe(value);

  const { max } = await page.locator("point-grade").evaluate((view) => view.histogram());
  const histogram = page.getByLabel("Legend range");
  const { width } = await histogram.boundingBox();
  await histogram.click({ position: { x: width / 4, y: 20 } });
  expect((await viewed(page, "legend")).range / max).toBeCloseTo(0.25, 1);
  await page.getByLabel("Dim below").fill("20");
  expect((await viewed(page, "threshold")) / max).toBeCloseTo(0.1, 2);
  await button(page, "Reset").click();
  const legend = await viewed(page, "legend");
  expect(legend.range).toBe(legend.defaultRange);

  await page.getByRole("list", { name: "Worst regions" }).getByRole("button").first().click();
  await expect.poll(async () => (await viewed(page, "camera")).target[0]).toBeGreaterThan(50);
  await button(page, "Reset camera").click();
  expect(Math.abs((await viewed(page, "camera")).target[0])).toBeLessThan(5);
});

test("a pair without color has no color map and no color PSNR", async ({ page, write }) => {
  const bare = sphere().map((point) => point.slice(0, 3));
  await visit(page);
  await pick(page, write("a.ply", ply(bare)), write("b.ply", ply(noisy(bare))));
  await inspected(page);
  await expect(page.getByRole("radio", { name: "Color", exact: true })).toHaveCount(0);
  await expect(page.locator(".metrics dt")).toHaveText(["D1", "D2", "Hausdorff"]);
});

test("the page and its view score a pair once between them", async ({ page, pair }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.concluded = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.argumentList?.some(({ value }) => value === "conclude")) window.concluded++;
      post.call(this, message, ...rest);
    };
  });
  await visit(page);
  await pick(page, pair.reference, pair.distorted);
  await inspected(page);
  await page.getByRole("radio", { name: "Roughness" }).check();
  await expect.poll(async () => (await viewed(page, "legend")).map).toBe("roughness");
  expect(await page.evaluate(() => window.concluded)).toBe(1);
});

test.describe(() => {
  // The service worker would serve the worker's script past the route.
  test.use({ serviceWorkers: "block" });

  test("running out of memory gives a message, and the next file is scored", async ({ page, pair, write }) => {
    await page.context().route(/\/worker-\w+\.js/, async (route) => {
      const failing = `File.prototype.arrayBuffer = async function () {
        if (this.name === "huge.ply") new ArrayBuffer(2 ** 52);
        return Blob.prototype.arrayBuffer.call(this);
      };`;
      await route.fulfill({ contentType: "text/javascript", body: failing + (await (await route.fetch()).text()) });
    });
    await visit(page);
    await pick(page, pair.reference, write("huge.ply", ply(sphere())));
    await expect(page.getByRole("alert")).toContainText("memory");
    await pick(page, pair.distorted);
    await expectScore(page, scored(pair.reference, pair.distorted));
  });
});
