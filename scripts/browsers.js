// Finds the browsers that the tests drive. None is ever downloaded.
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

function find(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  return process.env[variable] ?? names.flatMap((name) => folders.map((at) => resolve(at, name))).find(existsSync);
}

const programFiles = process.env.ProgramFiles ?? "";

export const findChromium = () =>
  find("CHROMIUM", [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    join(programFiles, "Google/Chrome/Application/chrome.exe"),
  ]);

/** WebKitGTK's WebDriver server, which starts its own MiniBrowser. */
export const findWebKitDriver = () => find("WEBKIT_DRIVER", ["WebKitWebDriver"]);

export const findFirefox = () =>
  find("FIREFOX", [
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    join(programFiles, "Mozilla Firefox/firefox.exe"),
  ]);

/** A virtual display, without which Firefox and WebKit have no WebGL on a server. */
export const findXvfb = () => find("XVFB", ["Xvfb"]);
