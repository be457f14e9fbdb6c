// The page's main job in Firefox. Playwright drives only its own builds of Firefox, so Puppeteer does it here.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { findFirefox } from "../../scripts/browsers.js";
import { expectScoreIn, test } from "./support/hosts.ts";

test.skip(!findFirefox(), "Firefox is not installed");

test("Firefox scores dropped files, on the page and in standalone.html", async ({ baseURL, pair, expected }) => {
  const browser = await launch({ browser: "firefox", executablePath: findFirefox(), timeout: 0 });
  try {
    for (const url of [`${baseURL}/pkg/`, pathToFileURL(resolve("pkg/standalone.html")).href]) {
      const page = await browser.newPage();
      page.setDefaultTimeout(60_000);
      await page.goto(url);
      const input = await page.waitForSelector(">>> [data-testid=files]:enabled");
      await input.uploadFile(pair.reference.path, pair.distorted.path);
      const shown = await page.waitForSelector(">>> [data-testid=score]");
      expectScoreIn(await shown.evaluate((element) => element.textContent), expected);
    }
  } finally {
    await browser.close();
  }
});
