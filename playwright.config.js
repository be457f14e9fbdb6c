import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  workers: 1,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  // Generous, because WebGL runs in software.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: {
      executablePath: findChromium(),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    },
  },
});
