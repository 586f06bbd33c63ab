// A server of the tests' own on loopback, and Chromium to look at it.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const BINARY = process.env.LINSTOCK ?? resolve(import.meta.dirname, "../../target/debug/linstock");
const SEED = Number(process.env.LINSTOCK_SEED ?? 1781);
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (one) => `--disable-${one}`,
);

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The first is the same engine with no window to keep up, and much the quickest.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("The browser tests need Chromium on PATH.");
  return found;
}

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export class Rig {
  url = "";
  /** With `--lan`, the key that makes a browser the host's. */
  readonly hostKey = "a-key-of-the-tests-own-0123456789abcdef";
  private readonly data = mkdtempSync(join(tmpdir(), "linstock-"));
  private server?: ChildProcess;
  private browser?: Browser;

  /** Runs for the length of the test file that makes it. */
  constructor(private readonly flags: string[] = []) {
    beforeAll(async () => {
      await this.start();
      this.browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
    });
    afterAll(async () => {
      await this.browser?.close();
      await this.stop();
      rmSync(this.data, { recursive: true, force: true });
    });
  }

  /** Starts the server, on the same port and games as before if it has been stopped. */
  async start(): Promise<void> {
    if (!existsSync(BINARY)) throw new Error(`There is no ${BINARY}: run \`cargo build\`, or set LINSTOCK.`);
    const port = this.url ? new URL(this.url).port : "0";
    const args = ["serve", "--no-open", "--json", "--port", port, "--data", this.data, ...this.flags];
    const server = spawn(BINARY, args, {
      env: { ...process.env, LINSTOCK_HOST_KEY: this.hostKey },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.server = server;
    let complaints = "";
    server.stderr.on("data", (text) => {
      complaints += text;
    });
    for await (const line of createInterface(server.stdout)) {
      const taken = /http:\/\/[\d.]+:(\d+)/.exec(line)?.[1];
      if (!taken) continue;
      this.url = `http://127.0.0.1:${taken}`;
      return;
    }
    throw new Error(`The server did not start: ${complaints}`);
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const { server } = this;
    if (server?.kill(signal)) await once(server, "exit");
  }

  /** A fresh browser. The test fails if the page throws, breaks its security policy or asks another host. */
  async page(options: BrowserContextOptions = { viewport: { width: 1440, height: 900 } }): Promise<Page> {
    if (!this.browser) throw new Error("Chromium did not start.");
    const context = await this.browser.newContext({ baseURL: this.url, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    const ours = (url: string): boolean => url.replace(/^blob:/, "").startsWith(options.baseURL ?? this.url);
    page.on("request", (request) => ours(request.url()) || faults.push(request.url()));
    // The set-up page leaves the seed to chance; a test fixes it, so that a failure can be had again.
    await page.route("**/api/v1/games", (route) => {
      const game = route.request().postDataJSON();
      return route.continue(game ? { postData: { ...game, seed: SEED } } : {});
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    return page;
  }
}
