// `score()` and its pool of workers.
import type { Page } from "@playwright/test";
import { expect, noisy, ply, pointgrade, sphere, test } from "./support/index.ts";

/** Gives the page `score`. */
async function open(page: Page, embed: () => Promise<void>, cores: number) {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
  await embed();
  await page.evaluate(async () => {
    self.score = (await import("/pkg/pointgrade.js")).score;
  });
}

const printed = (reference, distorted) => JSON.parse(pointgrade("score", reference.path, distorted.path, "--json"));

for (const cores of [1, 2, 8]) {
  test(`${cores} cores give the command line's result`, async ({ page, embed, write }) => {
    const pair = [write("a.ply", ply(sphere(40_000))), write("b.ply", ply(noisy(sphere(35_000))))];
    const expected = printed(...pair);
    await open(page, embed, cores);
    const result = await page.evaluate(([a, b]) => score(a.url, b.url), pair);
    // One pair takes five at most.
    expect(page.workers()).toHaveLength(Math.min(cores, 5));
    expect(Object.keys(result)).toEqual(Object.keys(expected));
    // Logarithms and cube roots come from each platform's own library.
    const rounded = (part) => JSON.stringify(part, (_, value) => value?.toPrecision?.(7) ?? value);
    for (const part of ["features", "metrics", "models"]) expect(rounded(result[part])).toBe(rounded(expected[part]));
    expect(result.score).toBeCloseTo(expected.score, 9);
    expect(result.notes).toEqual(expected.notes);
  });
}

test("the readers of other formats are fetched only for a file that needs them", async ({
  page,
  embed,
  pair,
  write,
}) => {
  const table = write(
    "a.xyz",
    sphere()
      .map((point) => point.slice(0, 3).join(" "))
      .join("\n"),
  );
  const fetched = [];
  page.on("request", (request) => /readers-/.test(request.url()) && fetched.push(request.url()));
  await open(page, embed, 2);
  await page.evaluate(({ reference, distorted }) => score(reference.url, distorted.url), pair);
  expect(fetched).toHaveLength(0);
  expect((await page.evaluate(({ url }) => score(url, url), table)).score).toBe(5);
  expect(fetched).toHaveLength(1);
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
