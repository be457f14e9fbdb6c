// Sets up <point-grade-test>, and takes part in it.
import type { Page } from "@playwright/test";
import { test as base, expect, noisy, ply, sphere } from "./index.ts";

type Fixtures = {
  /** Writes plan.json with two contents, `a` and `b`, and `more` laid over it; then opens it, logging its events. */
  open(more?: object, attributes?: string): Promise<void>;
};

export const trial = (content: string, level: number) => ({
  content,
  reference: `${content}.ply`,
  distorted: `${content}${level}.ply`,
});

export const test = base.extend<Fixtures>({
  async open({ page, write, embed }, use) {
    // References are red and distorted clouds green, so that a picture tells which is where.
    const painted = (points, color) => ply(points.map((point) => [...point.slice(0, 3), ...color]));
    for (const content of ["a", "b"]) {
      write(`${content}.ply`, painted(sphere(500), [200, 0, 0]));
      for (const level of [1, 2, 3]) write(`${content}${level}.ply`, painted(noisy(sphere(500)), [0, 200, 0]));
    }
    await page.context().addInitScript(() => {
      // Safari 16.4 has none of these.
      for (const owner of [Promise, Object, Map, URL]) {
        for (const name of ["withResolvers", "groupBy", "canParse"]) delete owner[name];
      }
      window.log = { vote: [], complete: [], check: [], error: [] };
      for (const type in log) {
        const note = ({ target, detail }) =>
          target.localName === "point-grade-test" && log[type].push(detail.message ?? detail);
        addEventListener(type, note, true);
      }
    });
    await use(async (more = {}, attributes = 'subject="s01"') => {
      const plan = { schema: 1, method: "dsis", minimum_seconds: 0, view: { width: 400, height: 200 } };
      write("plan.json", JSON.stringify({ ...plan, trials: [trial("a", 1), trial("b", 1)], ...more }));
      await embed(`<point-grade-test src="plan.json" ${attributes}></point-grade-test>`);
    });
  },
});

/** The details of the events of one type since the page loaded. An error's is its message. */
export const events = (page: Page, type: string) => page.evaluate((type) => log[type], type);

/** The subject's stored votes. */
export const kept = (page: Page) => page.locator("point-grade-test").evaluate((element) => element.votes);

export const start = (page: Page) => page.getByTestId("start").click();

export const votingOpen = (page: Page) => expect(page.getByTestId("vote-1")).toBeEnabled();

/** Casts these votes, and returns their events' details. */
export async function vote(page: Page, ...grades: number[]) {
  const before = (await events(page, "vote")).length;
  for (const grade of grades) await page.getByTestId(`vote-${grade}`).click();
  await page.waitForFunction((count) => log.vote.length >= count, before + grades.length);
  return (await events(page, "vote")).slice(before);
}

export async function downloaded(page: Page, path: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId("download").click()]);
  await download.saveAs(path);
  return download.suggestedFilename();
}
