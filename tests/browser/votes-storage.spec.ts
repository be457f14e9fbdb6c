// Stored votes outlast second tabs, edits of the plan and its address, outages, and a new version.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, pointgrade } from "./support/index.ts";
import { downloaded, events, kept, start, test, trial, vote, votingOpen } from "./support/subjective.ts";

const five = [trial("a", 1), trial("a", 2), trial("a", 3), trial("b", 1), trial("b", 2)];
const csv = (page: Page) => page.locator("point-grade-test").evaluate((element) => element.csv());
const host = (src: string, attributes = 'subject="s01"') =>
  `<point-grade-test src="${src}" ${attributes}></point-grade-test>`;

/** Takes the votes that are posted to /files/NAME, while `isUp` holds. */
async function collector(page: Page, name: string, isUp = () => true) {
  const received = [];
  await page.context().route(`**/files/${name}`, (route) => {
    if (isUp()) received.push(route.request().postDataJSON());
    return route.fulfill({ status: isUp() ? 204 : 500 });
  });
  return received;
}

test("a subject has one vote for each step, however many tabs are open", async ({ page, context, open }) => {
  const received = await collector(page, "collect");
  await open({ trials: five, post: "collect" });
  await start(page);
  await vote(page, 1, 2);
  const second = await context.newPage();
  await second.goto(page.url());
  await start(second);
  await vote(second, 3, 4, 5);
  await expect(second.getByText("Your votes have been sent.")).toBeVisible();

  await page.bringToFront();
  await page.getByTestId("vote-1").click();
  await expect(page.getByText("Your votes have been sent.")).toBeVisible();
  expect((await kept(page)).map(({ vote }) => vote)).toEqual([1, 2, 3, 4, 5]);
  expect(await events(page, "vote")).toHaveLength(2);
  expect(await csv(page)).toBe(await csv(second));
  expect(received).toEqual(await kept(page));
});

test("of two votes on one step in the same instant, one is kept", async ({ page, open }) => {
  await open({}, 'subject="s01"></point-grade-test><point-grade-test src="plan.json?v=2" subject="s01"');
  await page.setViewportSize({ width: 1280, height: 1400 });
  for (const element of await page.locator("point-grade-test").all()) {
    await element.getByTestId("start").click();
    await expect(element.getByTestId("vote-1")).toBeEnabled();
  }
  await page.getByTestId("vote-1").evaluateAll((buttons) => buttons.map((button) => button.click()));
  await expect(page.getByText("Trial 2 of 2")).toHaveCount(2);
  expect(await events(page, "vote")).toHaveLength(1);
});

test("every vote goes to the plan's present address, whatever it was when they were cast", async ({ page, open }) => {
  const [wrong, right] = [await collector(page, "wrong", () => false), await collector(page, "right")];
  await open({ trials: five.slice(0, 3) });
  await start(page);
  const votes = await vote(page, 1);
  await open({ trials: five.slice(0, 3), post: "wrong" });
  await start(page);
  votes.push(...(await vote(page, 2, 3)));
  await expect(page.getByText("Still sending 3 votes")).toBeVisible();
  await open({ trials: five.slice(0, 3), post: "right" });
  await expect(page.getByText("Your votes have been sent.")).toBeVisible();
  expect([wrong, right]).toEqual([[], votes]);
});

test("without the plan, stored votes are still downloaded and sent", async ({ page, open, embed, folder }) => {
  let isUp = false;
  const received = await collector(page, "collect", () => isUp);
  await open({ post: "collect" });
  await start(page);
  const votes = await vote(page, 2);
  rmSync(join(folder, "plan.json"));
  for (const [attributes, name] of [
    ['subject="S01"', "votes-S01.csv"],
    ["", "votes-all.csv"],
  ]) {
    await embed(host("plan.json", attributes));
    expect(await downloaded(page, join(folder, "votes.csv"))).toBe(name);
    expect(readFileSync(join(folder, "votes.csv"), "utf8")).toContain(votes[0].id);
  }
  isUp = true;
  await expect.poll(() => received).toEqual(votes);
});

test("another version or signature in the plan's address keeps the votes, and another plan does not", async ({
  page,
  open,
  embed,
}) => {
  await open({ trials: five });
  await embed(host("plan.json?v=1"));
  await start(page);
  const votes = await vote(page, 2, 3);
  for (const src of ["plan.json?v=2", "plan.json", "plan.json?signature=x#top"]) {
    await embed(host(src));
    await expect(page.getByText("You have done 2 of 5")).toBeVisible();
  }
  await open({ trials: [trial("b", 3)] });
  await embed(host("plan.json?part=2"));
  await expect(page.getByTestId("start")).toHaveText("Start");
  expect(await kept(page)).toEqual([]);
  await embed(host("plan.json?v=3"));
  await expect(page.getByTestId("start")).toBeVisible();
  expect(await kept(page)).toEqual(votes);
});

test("one pair at two point sizes gives two scores", async ({ page, open, folder }) => {
  await open({ trials: ["2px", "4px"].map((point_size) => ({ ...trial("a", 1), point_size })) });
  await start(page);
  for (const _ of [1, 2]) {
    await votingOpen(page);
    await vote(page, await page.locator("point-grade").evaluate((viewer) => Number.parseInt(viewer.pointSize, 10)));
  }
  await downloaded(page, join(folder, "votes.csv"));
  expect(pointgrade("votes", join(folder, "votes.csv"), "-o", "-")).toMatch(/point_size,mos.*\n.*,2px,2,.*\n.*,4px,4,/);
});

test.describe("what version 0.1.0 stored", () => {
  const released = (name: string) => readFileSync(join("tests/golden/0.1.0/viewing-test", name), "utf8");

  /** Leaves the database as that version did, in a page that holds it open. */
  async function restore(page: Page, url: string): Promise<object[]> {
    const stored = JSON.parse(released("stored-votes.json").replaceAll(/http:\/\/localhost:\d+/g, new URL(url).origin));
    await page.goto(url);
    await page.evaluate(
      ({ database, version, store, keyPath, indexes, records }) =>
        new Promise((resolve) => {
          const request = indexedDB.open(database, version);
          request.onupgradeneeded = () => {
            const ballots = request.result.createObjectStore(store, { keyPath });
            for (const index of indexes) ballots.createIndex(index, index);
            for (const record of records) ballots.put(record);
          };
          request.onsuccess = () => resolve(Object.assign(window, { db: request.result }) && null);
        }),
      stored,
    );
    return stored.records.map(({ vote }) => vote).sort((a, b) => a.time.localeCompare(b.time));
  }

  test("opens whole, resumes, and is sent", async ({ page, open: _writesTheClouds, embed, write, folder }) => {
    const received = await collector(page, "collect");
    write("plan.json", released("plan.json"));
    const votes = await restore(page, write("old.html", "").url);
    await embed(host("plan.json?v=1"));
    await expect(page.getByText("Your votes have been sent.")).toBeVisible();
    expect(await csv(page)).toBe(released("votes-s01.csv"));
    await expect.poll(() => received).toEqual(votes);

    await embed(host("plan.json?v=2", 'subject="r03"'));
    await expect(page.getByText("You have done 3 of 7")).toBeVisible();
    await start(page);
    await vote(page, 1, 2, 3, 4);
    const all = await kept(page);
    expect(all.slice(0, 3)).toEqual(votes.slice(7));
    expect(all.map(({ distorted }) => distorted).sort()).toEqual(
      votes
        .slice(0, 7)
        .map(({ distorted }) => distorted)
        .sort(),
    );
    expect(new Set(all.map((vote) => vote.subject + vote.reference_side)).size).toBe(1);

    await embed(host("plan.json", "check"));
    await expect(page.getByRole("row")).toHaveText([/Subject/, /s01\s*7\s*0/, /R03\s*7\s*0/]);
    await downloaded(page, join(folder, "all.csv"));
    expect(readFileSync(join(folder, "all.csv"), "utf8").trim().split("\n")).toHaveLength(15);
  });

  test("waits for a tab of that version to close, and says so", async ({ page, context, open, write }) => {
    const old = await context.newPage();
    await restore(old, write("old.html", "").url);
    await open(JSON.parse(released("plan.json")));
    await expect(page.getByRole("alert")).toContainText("Close its tab");
    await old.close();
    await page.getByTestId("retry").click();
    await expect(page.getByRole("heading")).toHaveText("Thank you");
  });
});
