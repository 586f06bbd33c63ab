// The manual's own nginx set-up, with TLS, on loopback: where every request seems local.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join as joinPath, resolve } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { chat, company, host, join, leaveInvitations, openChat, playUntil, say } from "./guests";
import { Rig } from "./rig";

const unpacked = resolve(import.meta.dirname, "../node_modules/.nginx/usr/sbin");
const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", unpacked];
const NGINX = folders.map((folder) => joinPath(folder, "nginx")).find(existsSync);

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const port = await freePort();
const address = `https://localhost:${port}`;
const rig = new Rig(["--public", address]);
const folder = mkdtempSync(joinPath(tmpdir(), "linstock-nginx-"));
let nginx: ChildProcess | undefined;

afterAll(async () => {
  if (nginx?.kill()) await once(nginx, "exit");
  rmSync(folder, { recursive: true, force: true });
});

function startProxy(program: string): void {
  const make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout linstock.key -out linstock.crt";
  execFileSync("openssl", make.split(" "), { cwd: folder, stdio: "ignore" });
  const manual = readFileSync(resolve(import.meta.dirname, "../../docs/hosting.md"), "utf8");
  const site = (/```nginx([^`]*)```/.exec(manual)?.[1] ?? "")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl", folder)
    .replace("http://127.0.0.1:1781", rig.url);
  const kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const scratch = kinds.map((kind) => `${kind}_temp_path ${folder}/${kind};`).join("");
  const top = `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events {}`;
  writeFileSync(
    joinPath(folder, "nginx.conf"),
    `${top} http { access_log ${folder}/log; ${scratch} ${site} }`,
  );
  nginx = spawn(program, ["-p", folder, "-e", "stderr", "-c", "nginx.conf"], { stdio: "ignore" });
}

const visitor = (): Promise<Page> =>
  rig.page({ viewport: { width: 1440, height: 900 }, baseURL: address, ignoreHTTPSErrors: true });

test.skipIf(!NGINX)("behind nginx friends play over a socket, and only the key makes a host", async () => {
  startProxy(NGINX ?? "");
  const [hugh, ben] = [await visitor(), await visitor()];
  const health = () => hugh.request.get("/api/v1/health").then((reply) => reply.status(), String);
  await expect.poll(health).toBe(200);

  await hugh.goto(`/#host=${rig.hostKey}`);
  await hugh.getByRole("link", { name: "Design a battle" }).waitFor();
  await host(hugh);
  const link = await hugh.getByRole("textbox", { name: "Link for Americans" }).inputValue();
  const [, id, token] = new RegExp(`^${address}/game/(\\w+)#(\\w+)$`).exec(link) ?? [];
  await leaveInvitations(hugh);

  const socket = ben.waitForEvent("websocket");
  await join(ben, link, "Ben");
  expect((await socket).url()).toBe(`wss://localhost:${port}/api/v1/games/${id}/live`);
  await playUntil([hugh, ben], async (page) => page === ben);
  await say(ben, "Come on, then");
  await openChat(hugh);
  await chat(hugh).getByText("Come on, then").waitFor();
  expect((await socket).isClosed()).toBe(false);

  const guises = [{}, { Host: "localhost" }, { Host: "127.0.0.1", "X-Forwarded-For": "127.0.0.1" }];
  for (const route of ["GET /games", "POST /games", `DELETE /games/${id}`, "POST /studies"]) {
    const [method, path] = route.split(" ");
    const status = async (headers: object): Promise<number> =>
      (await ben.request.fetch(`/api/v1${path}`, { method, headers: { ...headers } })).status();
    for (const guise of guises) expect(await status(guise), route).toBe(401);
    expect(await status({ Authorization: `Bearer ${token}` }), route).toBe(403);
  }

  await rig.stop("SIGKILL");
  await rig.start();
  await say(hugh, "Are you still there?");
  await chat(ben).getByText("Are you still there?").waitFor();
  expect(await company(hugh).innerText()).toContain("Ben");
  const log = readFileSync(joinPath(folder, "log"), "utf8");
  expect([id, token, rig.hostKey].map((word) => log.includes(word ?? ""))).toEqual([true, false, false]);
});
