// Drives the installed Firefox and WebKit. Playwright drives only its own builds of them, which it would download.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { launch } from "puppeteer-core";
import { findFirefox, findWebKitDriver, findXvfb } from "../../../scripts/browsers.js";
import { expect } from "./index.ts";

export interface Driver {
  goto(url: string): Promise<unknown>;
  /** Runs a function in the page. Its arguments and result go through JSON. */
  evaluate(action: (...args) => unknown, ...args: unknown[]): Promise<unknown>;
  close(): Promise<unknown>;
}

/** Neither browser has WebGL without a display, so on Linux each gets a virtual one. */
export async function startDisplay() {
  if (!findXvfb()) return { env: process.env, stop() {} };
  const server = spawn(findXvfb(), ["-displayfd", "1", "-screen", "0", "1280x1024x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [number] = await once(server.stdout, "data");
  return { env: { ...process.env, DISPLAY: `:${String(number).trim()}` }, stop: () => server.kill() };
}

export async function startFirefox(env: NodeJS.ProcessEnv): Promise<Driver> {
  const browser = await launch({
    browser: "firefox",
    executablePath: findFirefox(),
    headless: false,
    acceptInsecureCerts: true,
    timeout: 0,
    env,
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url, { timeout: 0 }),
    evaluate: (action, ...args) => page.evaluate(action, ...args),
    close: () => browser.close(),
  };
}

export async function startWebKit(env: NodeJS.ProcessEnv): Promise<Driver> {
  const port = await freePort();
  const server = spawn(findWebKitDriver(), [`--port=${port}`], { env, stdio: "ignore" });
  async function command(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  try {
    await expect(() => command("GET", "/status")).toPass({ timeout: 30_000 });
    const capabilities = { alwaysMatch: { acceptInsecureCerts: true, timeouts: { script: 120_000 } } };
    const session = `/session/${(await command("POST", "/session", { capabilities })).sessionId}`;
    return {
      goto: (url) => command("POST", `${session}/url`, { url }),
      evaluate: (action, ...args) =>
        command("POST", `${session}/execute/sync`, { script: `return (${action})(...arguments)`, args }),
      close: () => command("DELETE", session).finally(() => server.kill()),
    };
  } catch (error) {
    server.kill();
    throw error;
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
