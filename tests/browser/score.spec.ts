// `score()` and its pool of workers.
import type { Page } from "@playwright/test";
import { expect, noisy, ply, pointgrade, sphere, test } from "./support/index.ts";

/** Gives the page `score`, and `file(url)` to fetch a File. */
async function open(page: Page, embed: () => Promise<void>, cores: number) {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
  await embed();
  await page.evaluate(async () => {
    self.score = (await import("/pkg/pointgrade.js")).score;
    self.file = async (url) => new File([await (await fetch(url)).blob()], url.split("/").at(-1));
  });
}

const printed = (reference, distorted) => JSON.parse(pointgrade("score", reference.path, distorted.path, "--json"));

for (const cores of [1, 2, 8]) {
  test(`${cores} workers give the command line's result`, async ({ page, embed, write }) => {
    const pair = [write("a.ply", ply(sphere(40_000))), write("b.ply", ply(noisy(sphere(35_000))))];
    const expected = printed(...pair);
    await open(page, embed, cores);
    const result = await page.evaluate(([a, b]) => score(a.url, b.url), pair);
    expect(page.workers()).toHaveLength(cores);
    expect(Object.keys(result)).toEqual(Object.keys(expected));
    // Logarithms and cube roots come from each platform's own library.
    for (const part of ["features", "metrics", "models"]) {
      expect(Object.keys(result[part])).toEqual(Object.keys(expected[part]));
      for (const [name, value] of Object.entries(expected[part]))
        expect(result[part][name], name).toBeCloseTo(value, 9);
    }
    expect(result.score).toBeCloseTo(expected.score, 9);
    expect(result.notes).toEqual(expected.notes);
  });
}

test("calls made together keep their own references, and a bad file spoils only its own", async ({
  page,
  embed,
  write,
}) => {
  const references = [6000, 9000].map((count) => write(`${count}.ply`, ply(sphere(count))));
  const decodes = [0.5, 1, 2].map((position) => write(`${position}.ply`, ply(noisy(sphere(), { position }))));
  const bad = write("bad.ply", "not a cloud");
  const jobs = [0, 0, 1, 0, 1, 1, 0, 0, 1, 0].map((which, i) => ({ which, decode: i % 4 ? decodes[i % 3] : bad }));
  await open(page, embed, 3);
  const results = await page.evaluate(
    async ({ references, jobs }) => {
      const files = await Promise.all(references.map(({ url }) => file(url)));
      const settled = await Promise.allSettled(jobs.map(({ which, decode }) => score(files[which], decode.url)));
      return settled.map(({ value, reason }) => value?.score ?? reason.message);
    },
    { references, jobs },
  );
  for (const [i, { which, decode }] of jobs.entries()) {
    if (decode === bad) expect(results[i]).toContain("bad.ply");
    else expect(results[i]).toBeCloseTo(printed(references[which], decode).score, 9);
  }
});

test("maps follow the file's finite points, duplicates included", async ({ page, embed, write }) => {
  const points = noisy(sphere(20_000), { where: ([x]) => x > 60 });
  const pair = [write("a.ply", ply(sphere(20_000))), write("b.ply", ply([[NaN, 0, 0, 0, 0, 0], ...points, points[7]]))];
  await open(page, embed, 2);
  const { overall, patches } = await page.evaluate(async ([a, b]) => {
    const { patch, overall } = (await score(a.url, b.url, { maps: true })).maps.backward;
    return { patches: [...patch], overall: Array.from(patch, (index) => overall[index]) };
  }, pair);
  expect(patches).toHaveLength(20_001);
  expect(patches.at(-1)).toBe(patches[7]);
  expect(Math.min(...overall.filter((_, i) => points[i]?.[0] > 85))).toBeGreaterThan(0.05);
  expect(Math.max(...overall.filter((_, i) => points[i]?.[0] < -60))).toBeLessThan(0.005);
});

test("clouds that would choose different origins are read with the reference's", async ({ page, embed, write }) => {
  const moved = (by) => ply(sphere().map(([x, ...rest]) => [x + by, ...rest]));
  const pair = [write("a.ply", moved(1e6)), write("b.ply", moved(1e6 + 9000))];
  await open(page, embed, 2);
  const { metrics } = await page.evaluate(([a, b]) => score(a.url, b.url), pair);
  expect(metrics.hausdorff).toBeCloseTo(9000, -1);
});

test("an abort rejects with its reason, progress only rises, and the next call works", async ({
  page,
  embed,
  pair,
}) => {
  await open(page, embed, 2);
  const { reason, fractions } = await page.evaluate(async ({ reference, distorted }) => {
    const [controller, fractions] = [new AbortController(), []];
    const onProgress = ({ stage }) => stage === "comparing" && controller.abort("enough");
    const reason = await score(reference.url, distorted.url, { signal: controller.signal, onProgress }).catch((e) => e);
    await score(reference.url, distorted.url, { onProgress: ({ fraction }) => fractions.push(fraction) });
    return { reason, fractions };
  }, pair);
  expect(reason).toBe("enough");
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
});

test("running out of memory gives a message, and the next call works", async ({ page, embed, pair, write }) => {
  // With its memory grown to the limit but for a few MB, the wasm cannot take a larger cloud.
  const starve = `{
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      const { memory } = instance.exports;
      memory.grow(65_536 - 16 - memory.buffer.byteLength / 65_536);
      return instance;
    };
  }`;
  await page
    .context()
    .route(
      "**/worker*.js",
      async (route) =>
        route.fulfill({ contentType: "text/javascript", body: starve + (await (await route.fetch()).text()) }),
      { times: 1 },
    );
  const large = write("large.ply", ply(sphere(100_000)));
  await open(page, embed, 1);
  await expect(page.evaluate(({ url }) => score(url, url), large)).rejects.toThrow("ran out of memory");
  const next = await page.evaluate(({ reference }) => score(reference.url, reference.url), pair);
  expect(next.score).toBe(5);
});
