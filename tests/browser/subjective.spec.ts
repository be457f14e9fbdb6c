// <point-grade-test>: what a subject sees and does.
import AxeBuilder from "@axe-core/playwright";
import { canvasOf } from "./support/element.ts";
import { expect } from "./support/index.ts";
import { events, start, test, trial, vote, votingOpen } from "./support/subjective.ts";

const six = ["a", "b"].flatMap((content) => [1, 2, 3].map((level) => trial(content, level)));

test("instructions, training, then DSIS trials, with the plan's text inert", async ({ page, open }) => {
  const markup = '<img src="x" onerror="document.title = 1">';
  await open({ title: markup, instructions: `Sit still. ${markup}`, training: [{ ...trial("a", 3), hint: markup }] });
  await expect(page.getByRole("heading")).toHaveText(markup);
  await expect(page.getByText(`Sit still. ${markup}`)).toBeVisible();
  await start(page);
  await expect(page.getByText(`Practice 1 of 1 ${markup}`)).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.getByTestId("vote-5")).toHaveText("5 Imperceptible");
  await vote(page, 1);
  await expect(page.getByText("Trial 1 of 2")).toBeVisible();
  await vote(page, 5, 3);

  await expect(page.getByRole("heading")).toHaveText("Thank you");
  const [{ votes }, ...others] = await events(page, "complete");
  expect(others).toEqual([]);
  expect(votes).toEqual(await events(page, "vote"));
  expect(votes).toMatchObject([
    { ...trial("a", 3), subject: "s01", method: "dsis", vote: 1, trial: 1, training: true },
    { ...trial("b", 1), vote: 5, trial: 2, training: false },
    { ...trial("a", 1), vote: 3, trial: 3, training: false },
  ]);
});

test("ACR shows one cloud, hides the references among the trials, and names no file", async ({ page, open }) => {
  await open({ method: "acr" });
  await start(page);
  await expect(page.getByTestId("vote-5")).toHaveText("5 Excellent");
  const shown = [];
  for (let i = 0; i < 4; i++) {
    await votingOpen(page);
    const picture = await canvasOf(page);
    expect([picture.width, picture.height, ...picture.at(2, 2)]).toEqual([400, 200, 128, 128, 128]);
    const markup = (element) =>
      element.getHTML({ shadowRoots: [element.shadowRoot] }) +
      element.shadowRoot.querySelector("point-grade").shadowRoot.innerHTML;
    expect(await page.locator("point-grade-test").evaluate(markup)).not.toMatch(/\.ply|reference/i);
    const [{ distorted, reference }] = await vote(page, 4);
    expect(picture.at(200, 100)).toEqual(distorted === reference ? [200, 0, 0] : [0, 200, 0]);
    shown.push(distorted);
  }
  expect(shown.sort()).toEqual(["a.ply", "a1.ply", "b.ply", "b1.ply"]);
});

test("the order and the reference's side follow the subject, with no content twice in a row", async ({
  page,
  open,
}) => {
  await open({ trials: six });
  const element = page.locator("point-grade-test");
  async function sit() {
    await start(page);
    await votingOpen(page);
    const left = String((await canvasOf(page)).at(100, 100)) === "200,0,0";
    await expect(page.locator(".sides span").first()).toHaveText(left ? "Reference" : "Test");
    const votes = await vote(page, 3, 3, 3, 3, 3, 3);
    expect(votes.map((vote) => vote.reference_side)).toEqual(Array(6).fill(left ? "left" : "right"));
    expect(votes.map((vote) => vote.content).join("")).toMatch(/^(ababab|bababa)$/);
    return { left, order: votes.map((vote) => vote.distorted) };
  }
  const first = await sit();
  await element.evaluate((element) => element.forget());
  expect(await sit()).toEqual(first);
  await element.evaluate((element) => element.setAttribute("subject", "s02"));
  const second = await sit();
  expect(second.order).not.toEqual(first.order);
  expect(second.left).not.toBe(first.left);
});

test("voting opens the minimum time after the first frame, and the next trial is preloaded", async ({ page, open }) => {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const fetched = [];
  await page.route("**/*.ply", async (route) => {
    if (!route.request().headers().range) fetched.push(await released.then(() => route.request().url()));
    await route.continue();
  });
  await open({ minimum_seconds: 1 });
  await start(page);
  await page.locator("point-grade").evaluate((viewer) => {
    const button = viewer.getRootNode().querySelector("button");
    viewer.addEventListener("first-frame", ({ detail }) => Object.assign(window, { drawn: detail.time }), {
      once: true,
    });
    new MutationObserver(() => Object.assign(window, { opened: performance.now() })).observe(button, {
      attributes: true,
    });
  });
  // Longer than the minimum, with nothing to see.
  await page.waitForTimeout(1300);
  await page.keyboard.press("3");
  await expect(page.getByTestId("vote-3")).toBeDisabled();
  release();
  await votingOpen(page);
  expect(await page.evaluate(() => opened - drawn)).toBeGreaterThanOrEqual(1000);
  expect(await events(page, "vote")).toEqual([]);

  await expect.poll(() => new Set(fetched).size).toBe(4);
  const votes = await vote(page, 2, 4);
  expect(fetched).toHaveLength(4);
  for (const { seconds } of votes) expect(seconds).toBeGreaterThanOrEqual(1);
});

test("time in a hidden tab does not count", async ({ page, open }) => {
  await open({ minimum_seconds: 1 });
  await page.evaluate(() => {
    window.hide = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    const { shadowRoot } = document.querySelector("point-grade-test");
    shadowRoot.addEventListener("first-frame", () => setTimeout(hide, 0, true), { capture: true, once: true });
  });
  await start(page);
  await page.waitForFunction(() => document.hidden);
  await page.waitForTimeout(1300);
  await expect(page.getByTestId("vote-3")).toBeDisabled();
  await page.evaluate(() => hide(false));
  await votingOpen(page);
});

test("a vote records its time, camera path and display, and each trial starts from the plan's camera", async ({
  page,
  open,
}) => {
  await open({ view: { width: 400, height: 200, camera: "30 10 1.5" }, trials: [trial("a", 1), trial("a", 1)] });
  const began = Date.now();
  await start(page);
  await votingOpen(page);
  const viewer = page.locator("point-grade");
  await viewer.dragTo(viewer, { sourcePosition: { x: 50, y: 100 }, targetPosition: { x: 150, y: 100 } });
  const { yaw } = await viewer.evaluate((viewer) => viewer.camera);
  const [first, second] = await vote(page, 2, 4);

  expect(Math.abs(yaw - 30)).toBeGreaterThan(10);
  expect(first.camera_path[0].slice(1, 4)).toEqual([30, 10, 1.5]);
  expect(first.camera_path.at(-1)[1]).toBeCloseTo(yaw, 2);
  expect(first.camera_path.at(-1)[0]).toBeLessThanOrEqual(first.seconds);
  expect(second.camera_path.map((sample) => sample.slice(1, 4))).toEqual([[30, 10, 1.5]]);
  expect(Date.parse(first.time)).toBeGreaterThanOrEqual(began + 1000 * first.seconds - 5);
  expect(Date.parse(first.time)).toBeLessThanOrEqual(Date.now());
  expect(first.display).toMatchObject({ view: [400, 200], window: [1280, 720], pixel_ratio: 1 });
  expect(first.display.browser).toContain("Chrome");
});

test("a double click is one vote, and the keyboard alone will do", async ({ page, open }) => {
  await open({ trials: six.slice(0, 3), view: { width: 400, height: 200, turntable: 5 } }, "");
  const serious = async () =>
    (await new AxeBuilder({ page }).analyze()).violations.filter(({ impact }) => /serious|critical/.test(impact));
  await page.getByLabel("Your subject code").fill(" s07 ");
  expect(await serious()).toEqual([]);
  await page.keyboard.press("Enter");
  await page.getByTestId("vote-2").dblclick({ delay: 150 });
  await votingOpen(page);
  expect(await serious()).toEqual([]);
  for (const key of ["5", "1"]) {
    await votingOpen(page);
    await page.keyboard.press(key);
  }
  await expect(page.getByRole("heading")).toHaveText("Thank you");
  const votes = await events(page, "vote");
  expect(votes.map(({ subject, vote }) => `${subject} ${vote}`)).toEqual(["s07 2", "s07 5", "s07 1"]);
  expect(votes[1].camera_path.at(-1)[1]).toBeGreaterThan(votes[1].camera_path[0][1]);
});

test("a faulty plan is refused before the first trial, naming the field", async ({ page, open, write }) => {
  write("page.html", "<!doctype html>");
  const faults = [
    [{ method: "pairs" }, "method: unknown variant"],
    [{ trials: [trial("a", 1), { content: "b", reference: "b.ply" }] }, "trials[1]: missing field `distorted`"],
    [{ trials: [trial("a", 1), trial("b", 9)] }, 'trials[1].distorted: "b9.ply" is not there: the server answered 404'],
    [{ training: [{ ...trial("a", 1), reference: "page.html" }] }, 'training[0].reference: "page.html" is a web page'],
    [{ post: "mailto:lab" }, "post: must be an http"],
    [{ title: "x".repeat(3 << 20) }, "over the limit of 2 MiB"],
  ];
  for (const [more, message] of faults) {
    await open(more);
    await expect(page.getByRole("alert")).toContainText(message);
    expect(await events(page, "error")).toEqual([expect.stringContaining(message)]);
    await expect(page.getByTestId("start")).toHaveCount(0);
  }
});

test("the example runs", async ({ page }) => {
  await page.goto("/examples/subjective/");
  await page.getByLabel("Your subject code").fill("s01");
  await start(page);
  for (const grade of [2, 5, 3]) await page.getByTestId(`vote-${grade}`).click();
  await expect(page.getByTestId("download")).toBeVisible();
});
