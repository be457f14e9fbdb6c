// What becomes of a viewing test's votes: they are kept, sent, downloaded, and turned into a model.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { canvasOf } from "./support/element.ts";
import { expect, noisy, ply, pointgrade, sphere } from "./support/index.ts";
import { downloaded, events, kept, start, test, trial, vote, votingOpen } from "./support/subjective.ts";

const three = [trial("a", 1), trial("a", 2), trial("b", 1)];

test("a reload resumes with no vote lost, even in the instant of the click", async ({ page, open }) => {
  await open({ trials: three });
  await start(page);
  await vote(page, 1);
  await votingOpen(page);
  const reloaded = page.waitForEvent("load");
  await page.getByTestId("vote-2").evaluate((button) => {
    button.click();
    location.reload();
  });
  await reloaded;
  await expect(page.getByText("You have done 2 of 3")).toBeVisible();

  // Nor does mending the plan lose any.
  await open({ trials: three.toReversed(), instructions: "Reworded." });
  await start(page);
  await vote(page, 3);
  const [{ votes }] = await events(page, "complete");
  expect(votes.map(({ vote }) => vote)).toEqual([1, 2, 3]);
  expect(votes.map(({ distorted }) => distorted).sort()).toEqual(["a1.ply", "a2.ply", "b1.ply"]);

  await page.reload();
  await expect(page.getByTestId("download")).toBeVisible();
  expect(await events(page, "complete")).toEqual([{ votes }]);
  await open({ trials: three }, 'subject="s02"');
  await expect(page.getByTestId("start")).toHaveText("Start");
  expect(await kept(page)).toEqual([]);
});

test("the download has a row per vote, and no formula", async ({ page, open, folder }) => {
  await open({ trials: [{ ...trial("a", 1), content: "=1+1" }] });
  await start(page);
  const [{ seconds }] = await vote(page, 4);
  expect(await downloaded(page, join(folder, "votes.csv"))).toBe("votes-s01.csv");
  const [header, row, ...rest] = readFileSync(join(folder, "votes.csv"), "utf8").trim().split(/\r?\n/);
  expect(header).toBe(
    "schema,subject,content,reference,distorted,vote,seconds,method,training,trial,reference_side,time,id,camera_path,display,point_size,camera,up",
  );
  expect(row).toContain(`1,s01,'=1+1,a.ply,a1.ply,4,${seconds},dsis,false,1,`);
  expect(rest).toEqual([]);
});

test("a failed POST is retried, across a reload too, and each vote arrives once", async ({ page, open }) => {
  const [received, failures] = [[], []];
  let up = false;
  await page.route("**/files/collect", (route) => {
    if (route.request().method() !== "POST") return route.fulfill({ body: "Please log in." });
    if (up) return route.fulfill({ status: 204 }, received.push(route.request().postDataJSON()));
    const ways = [
      () => route.abort(),
      () => route.fulfill({ status: 500 }),
      () => route.fulfill({ status: 302, headers: { location: "host.html" } }),
    ];
    return ways[failures.push(route.request()) % 3]();
  });
  await open({ trials: three, post: "collect" });
  await start(page);
  const votes = await vote(page, 1, 2, 3);
  await expect.poll(() => failures.length).toBeGreaterThan(6);
  await expect(page.getByText("Still sending 3 votes")).toBeVisible();
  await expect(page.locator("point-grade-test").evaluate((element) => element.forget())).rejects.toThrow("not reached");

  await page.reload();
  await expect(page.getByText("Still sending 3 votes")).toBeVisible();
  up = true;
  await expect(page.getByText("Your votes have been sent.")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Your votes have been sent.")).toBeVisible();
  expect(received.sort((a, b) => a.trial - b.trial)).toEqual(votes);
});

test("a cloud that fails in mid-test costs no vote, and can be tried again", async ({ page, open, write, folder }) => {
  const whole = readFileSync(join(folder, "b1.ply"));
  write("b1.ply", whole.subarray(0, 2000));
  await open({ trials: three });
  await start(page);
  await vote(page, 5);
  await expect(page.getByRole("alert")).toHaveText("This trial could not be loaded. Your votes so far are safe.");
  expect(await events(page, "error")).toEqual([expect.stringMatching(/^trials\[2\]: b1.ply: .*truncated/)]);
  write("b1.ply", whole);
  await page.getByTestId("retry").click();
  await start(page);
  await vote(page, 4, 3);
  expect((await kept(page)).map(({ vote }) => vote)).toEqual([5, 4, 3]);
});

test("trying again in an outage keeps the download, and goes on posting", async ({ page, open, folder }) => {
  const received = [];
  let down = false;
  await page.route("**/files/*", (route) => {
    const request = route.request();
    if (down || (request.url().endsWith("b1.ply") && !request.headers().range)) return route.abort();
    if (request.method() !== "POST") return route.continue();
    return route.fulfill({ status: 204 }, received.push(request.postDataJSON()));
  });
  await open({ trials: three, post: "collect" });
  await start(page);
  await votingOpen(page);
  down = true;
  const votes = await vote(page, 5);
  await page.getByTestId("retry").click();
  await expect.poll(() => events(page, "error")).toHaveLength(2);
  await downloaded(page, join(folder, "votes.csv"));
  expect(readFileSync(join(folder, "votes.csv"), "utf8")).toContain(votes[0].id);
  down = false;
  await expect.poll(() => received).toEqual(votes);
});

test("a missing cloud is not named to a subject, on trying again or reloading", async ({ page, open, folder }) => {
  await open({ trials: three });
  await start(page);
  await vote(page, 5);
  await votingOpen(page);
  rmSync(join(folder, "a1.ply"));
  await page.reload();
  for (const count of [1, 2]) {
    await expect.poll(() => events(page, "error")).toEqual(Array(count).fill(expect.stringContaining("a1.ply")));
    await expect(page.getByRole("alert")).toHaveText("This trial could not be loaded. Your votes so far are safe.");
    await page.getByTestId("cause").click();
    await expect(page.getByRole("alert")).toContainText('trials[0].distorted: "a1.ply" is not there');
    await page.getByTestId("retry").click();
  }

  // A pilot's votes hide nothing from the first screen.
  await open({ trials: three }, "");
  await expect(page.getByRole("alert")).toContainText('trials[0].distorted: "a1.ply" is not there');
});

test("votes outlast an edit of the plan's file addresses", async ({ page, open }) => {
  await open();
  await start(page);
  const earlier = await vote(page, 2);
  await open({ trials: [trial("a", 2)] });
  await expect(page.getByTestId("start")).toHaveText("Start");
  await start(page);
  const votes = [...earlier, ...(await vote(page, 4))];
  expect(votes.map(({ trial }) => trial)).toEqual([1, 2]);
  expect(await kept(page)).toEqual(votes);
  expect(await events(page, "complete")).toEqual([{ votes }]);
  expect(await page.locator("point-grade-test").evaluate((element) => element.csv())).toContain(earlier[0].id);
});

for (const [lack, message, remove] of [
  ["storage", "store votes", () => Object.defineProperty(window, "indexedDB", { value: undefined })],
  ["a recent browser", "Safari 16.4", () => Object.assign(WebAssembly, { validate: () => false })],
  ["WebGL", "WebGL", () => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null })],
]) {
  test(`without ${lack} no vote is taken, and it says why`, async ({ page, open }) => {
    await page.addInitScript(remove);
    await open();
    if (lack === "WebGL") await start(page);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.getByTestId("vote-1")).toHaveCount(0);
  });
}

test("the whole loop: votes, scores, results, a model, and that model in the element", async ({
  page,
  open,
  write,
  embed,
  folder,
}) => {
  const at = (name: string) => join(folder, name);
  const levels = [1, 2, 3, 4];
  const contents = { a: 1500, b: 2000, c: 2500 };
  for (const [content, points] of Object.entries(contents)) {
    write(`${content}.ply`, ply(sphere(points)));
    for (const level of levels) {
      write(`${content}${level}.ply`, ply(noisy(sphere(points), { position: 0.4 * level ** 1.5, color: 5 * level })));
    }
  }
  const trials = Object.keys(contents).flatMap((content) => levels.map((level) => trial(content, level)));

  // One subject is a grade harsher than the other, so each mean is a half.
  const subjects = { kind: 6, harsh: 5 };
  for (const [subject, top] of Object.entries(subjects)) {
    await open({ trials, training: [trial("a", 1)] }, `subject="${subject}"`);
    await start(page);
    await vote(page, 1);
    for (const _ of trials) {
      await votingOpen(page);
      const level = await page.locator("point-grade").evaluate((viewer) => Number(viewer.distorted.at(-5)));
      await vote(page, top - level);
    }
    await downloaded(page, at(`${subject}.csv`));
  }

  pointgrade("votes", at("kind.csv"), at("harsh.csv"), "-o", at("scores.csv"));
  const [columns, ...rows] = readFileSync(at("scores.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const means = rows.map((row) => [row[columns.indexOf("distorted")], Number(row[columns.indexOf("mos")])]);
  expect(Object.fromEntries(means)).toEqual(
    Object.fromEntries(trials.map(({ distorted }) => [distorted, 5.5 - distorted[1]])),
  );

  pointgrade("batch", at("scores.csv"), "-o", at("results.csv"));
  const [study] = Object.values(JSON.parse(pointgrade("evaluate", at("results.csv"), "--json")).studies);
  expect(study.n).toBe(12);
  expect(study.srocc).toBeGreaterThan(0.8);
  pointgrade("train", at("results.csv"), "--features", "patch", "-o", at("model.json"));

  await embed();
  const inElement = (distorted) =>
    new Promise((resolve, reject) => {
      const sources = { reference: "b.ply", distorted, model: new URL("model.json", location.href) };
      const element = Object.assign(document.createElement("point-grade"), sources);
      element.addEventListener("score", ({ detail }) => resolve(detail.score));
      element.addEventListener("error", ({ detail }) => reject(detail));
      document.body.replaceChildren(element);
    });
  for (const level of [1, 3]) {
    const score = await page.evaluate(inElement, `b${level}.ply`);
    const native = JSON.parse(
      pointgrade("score", at("b.ply"), at(`b${level}.ply`), "--model", at("model.json"), "--json"),
    );
    expect(score).toBeCloseTo(native.score, 2);
    expect(Math.abs(score - (5.5 - level))).toBeLessThan(0.5);
  }
});

test("the jsPsych example shows blind trials, and its data gives scores", async ({ page, folder }) => {
  await page.goto("/examples/jspsych/?subject=s01");
  const download = page.waitForEvent("download", { timeout: 0 });
  for (let i = 0; i < 2; i++) {
    await expect(page.getByRole("button", { name: "Imperceptible" })).toBeEnabled();
    const viewer = page.locator(".jspsych-content point-grade[blind]");
    expect(new Set((await canvasOf(page)).data).size).toBeGreaterThan(100);
    const { distorted, result } = await viewer.evaluate(({ distorted, result }) => ({ distorted, result }));
    expect(result).toBeNull();
    await page
      .getByRole("button", { name: distorted.includes("reference") ? "Imperceptible" : "Annoying", exact: true })
      .click();
  }
  await expect(page.getByText("Thank you.")).toBeVisible();
  expect((await download).suggestedFilename()).toBe("votes-s01.csv");
  await (await download).saveAs(join(folder, "votes.csv"));
  pointgrade("votes", join(folder, "votes.csv"), "--root", "examples/jspsych", "-o", join(folder, "scores.csv"));
  const scores = readFileSync(join(folder, "scores.csv"), "utf8");
  expect(scores).toMatch(/distorted\.ply,2\b/);
  expect(scores).toMatch(/reference\.ply,5\b/);
  expect(scores).not.toContain("dmos");
});

test("the jsPsych example saves no file if no trial can be shown", async ({ page }) => {
  await page.addInitScript(() => {
    URL.createObjectURL = () => {
      throw new Error("There is nothing to save");
    };
  });
  await page.route("**/*.ply", (route) => route.abort());
  await page.goto("/examples/jspsych/?subject=s01");
  await expect(page.getByText("The test ended early")).toBeVisible();
});
