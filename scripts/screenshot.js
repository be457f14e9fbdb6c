// Takes the README's picture, docs/screenshot.png, from the page in pkg/.
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { serve } from "./server.js";

const server = await serve({ "/": "pkg" });
const browser = await chromium.launch(config.use.launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1560, height: 900 }, colorScheme: "dark" });
  page.setDefaultTimeout(120_000);
  await page.goto(server.origin);
  await page.getByRole("button", { name: "Try the sample" }).click();
  await page.getByRole("heading", { name: "Worst regions" }).waitFor();
  await page.locator("point-grade").evaluate(async (view) => {
    view.camera = { pitch: 12, zoom: 1.15 };
    // This resolves once every point has been drawn.
    await view.toBlob();
  });
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await browser.close();
  server.close();
}
