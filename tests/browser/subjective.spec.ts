// <point-grade-test>: what a subject sees and does.
import AxeBuilder from "@axe-core/playwright";
import { canvasOf } from "./support/element.ts";
import { expect, noisy, ply, sphere } from "./support/index.ts";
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

test("in ACR every stimulus takes its reference's framing", async ({ page, open, write }) => {
  // Green marks the points that all stimuli share. The ball is flat enough that noise would give it another up axis.
  const paint = (points, color) => points.map(([x, y, z]) => [x, y, 0.28 * z, ...color]);
  const whole = sphere(3000);
  const marked = paint(
    whole.filter(([x, y]) => Math.hypot(x, y - 20) < 40),
    [0, 200, 0],
  );
  const rest = whole.filter(([x, y]) => Math.hypot(x, y - 20) >= 40);
  const gray = (points) => paint(points, [128, 128, 128]);
  const strays = sphere(300).map(([x, y, z]) => [x + 300, y, z]);
  const clouds = {
    "r.ply": gray(rest),
    "strays.ply": gray([...rest, ...strays]),
    "cut.ply": gray(rest.filter(([, y]) => y > -20)),
    "thick.ply": gray(rest.map(([x, y, z]) => [x, y, z < 0 ? 1.6 * z : z])),
  };
  for (const [name, points] of Object.entries(clouds)) write(name, ply([...marked, ...points]));
  const trials = Object.keys(clouds).map((distorted) => ({ content: "ball", reference: "r.ply", distorted }));
  await open({ method: "acr", trials, view: { width: 400, height: 200, camera: "0 60 1", point_size: "2px" } });
  await start(page);
  const boxes = [];
  for (const _ of trials) {
    await votingOpen(page);
    const picture = await canvasOf(page);
    const pixels = Array.from({ length: 400 * 200 }, (_, i) => [i % 400, Math.floor(i / 400)]);
    const green = pixels.filter(([x, y]) => picture.at(x, y)[0] < 50);
    const [xs, ys] = [0, 1].map((axis) => green.map((pixel) => pixel[axis]));
    boxes.push([Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)]);
    await vote(page, 3);
  }
  expect(boxes[0][1] - boxes[0][0]).toBeGreaterThan(30);
  for (const box of boxes)
    for (const [i, edge] of box.entries()) expect(Math.abs(edge - boxes[0][i])).toBeLessThanOrEqual(1);
});

test("each screen shows the subject, a wrong code has a way back, and letter case makes no new person", async ({
  page,
  open,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Object.assign(window, { askedToPersist: true });
  });
  await open({}, "");
  async function enter(code: string) {
    await page.getByLabel("Your subject code").fill(code);
    await start(page);
  }
  await enter("r30");
  await expect(page.getByTestId("subject")).toHaveText("r30");
  await page.getByTestId("change-subject").click();
  await enter("r03");
  await vote(page, 2);
  expect(await page.evaluate(() => askedToPersist)).toBe(true);

  await page.reload();
  await enter("R03");
  await expect(page.getByText("You have done 1 of 2")).toBeVisible();
  await expect(page.getByTestId("subject")).toHaveText("r03");
  await start(page);
  expect(await vote(page, 4)).toMatchObject([{ subject: "r03", trial: 2 }]);
  await expect(page.getByTestId("subject")).toHaveText("r03");
  await page.getByTestId("next-subject").click();
  await enter("r04");
  expect(await vote(page, 1)).toMatchObject([{ subject: "r04", trial: 1 }]);
});

test("voting waits until the window holds the whole picture", async ({ page, open }) => {
  for (const [subject, view] of Object.entries({
    wide: { width: 1400, height: 200 },
    tall: { width: 400, height: 800 },
  })) {
    await page.setViewportSize({ width: 1280, height: 720 });
    await open({ view }, `subject="${subject}"`);
    await start(page);
    await expect(page.getByRole("alert")).toContainText("The whole picture must be in view");
    await expect.poll(async () => (await canvasOf(page)).at(view.width / 4, view.height / 2)[2]).toBe(0);
    await page.keyboard.press("3");
    await expect(page.getByTestId("vote-3")).toBeDisabled();
    await page.setViewportSize({ width: 1500, height: 1100 });
    await votingOpen(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
    expect(await events(page, "vote")).toEqual([]);
  }
});

test("the keys work after a click on the margin, but not in the host's fields", async ({ page, open }) => {
  await open();
  await page.evaluate(() => document.body.append(document.createElement("textarea")));
  await start(page);
  await votingOpen(page);
  await page.locator("textarea").press("2");
  await page.mouse.click(2, 2);
  await page.keyboard.press("4");
  await expect.poll(() => events(page, "vote")).toMatchObject([{ vote: 4 }]);
});

test("the check reads every file, and finds names that clash", async ({ page, open, write }) => {
  write("b2.ply", ply(noisy(sphere(500))).subarray(0, 2000));
  const respelled = { content: "A", reference: "./a.ply", distorted: "a2.ply" };
  await open({ trials: [trial("a", 1), respelled, trial("b", 2), trial("b", 9)] }, "check");
  await expect(page.getByRole("status")).toHaveText("Read 7 files, and found 4 problems.");
  const [{ problems }] = await events(page, "check");
  await expect(page.getByRole("listitem")).toHaveText(problems);
  expect(problems.sort()).toEqual([
    'trials[1].content: "A" is spelled "a" in trials[0].content',
    'trials[1].reference: "./a.ply" is spelled "a.ply" in trials[0].reference',
    expect.stringMatching(/^trials\[2\].distorted: b2.ply: .*truncated/),
    'trials[3].distorted: "b9.ply" is not there: the server answered 404',
  ]);

  await page.goto("/examples/subjective/check.html");
  await expect(page.getByRole("status")).toHaveText("Read 2 files, and found no problem.");
});

test("the example runs", async ({ page }) => {
  await page.goto("/examples/subjective/");
  await page.getByLabel("Your subject code").fill("s01");
  await start(page);
  for (const grade of [2, 5, 3]) await page.getByTestId(`vote-${grade}`).click();
  await expect(page.getByTestId("download")).toBeVisible();
});
