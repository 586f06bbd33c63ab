// The client knows no rule set, so it is given a made-up one in place of the server's replies.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { ActionRequest, StandingRequest } from "../src/wire";
import { button, settle } from "./player";
import { Rig } from "./rig";
import { beat, event, MARKUP, ROLLS, SETTING, STATE, TERRAIN, TOKENS } from "./samples";

const rig = new Rig();

async function sampler(): Promise<{ page: Page; sent: (ActionRequest | StandingRequest)[] }> {
  const page = await rig.page();
  const sent: (ActionRequest | StandingRequest)[] = [];
  const replies: Record<string, unknown> = {
    resume: { id: "sampler", seats: ["token", null], watcher: "other" },
    setting: SETTING,
    history: {
      from: 0,
      cuts: 0,
      beats: [beat({ tokens: TOKENS, events: [event("fire", { working: ROLLS })] })],
    },
    preview: { action: null, prompt: null, ghosts: [], remarks: [], refusal: null, forecasts: [] },
  };
  await page.route("**/api/v1/games/sampler{,/*,?*}", async (route) => {
    const url = new URL(route.request().url());
    const name = url.pathname.split("/").at(-1) ?? "";
    if (name === "actions" || name === "standing") sent.push(route.request().postDataJSON());
    if (!url.searchParams.has("after")) await route.fulfill({ json: replies[name] ?? STATE });
  });
  await page.routeWebSocket(/\/live$/, (socket) =>
    socket.send(JSON.stringify({ type: "state", state: STATE })),
  );
  await page.goto("/game/sampler");
  await page.getByRole("button", { name: "To the table" }).click();
  return { page, sent };
}

test("every kind of ground, piece, zone, arrow, card and meter is drawn, and names stay text", async () => {
  const { page } = await sampler();
  expect(await page.locator(".lettering").allTextContents()).toEqual(TERRAIN.map(({ name }) => name));
  expect(await page.locator(".piece").count()).toBe(TOKENS.length);
  const battalion = page.getByRole("button", {
    name: "1 Six stands, Saxons infantry, strength 18 of 24, shaken",
  });
  expect(await battalion.locator(".base").count()).toBe(6);
  for (const words of ["Saxon ground", "Attack", "Q♠", "2 of 9", MARKUP]) {
    expect(await page.getByText(words, { exact: true }).first().isVisible(), words).toBe(true);
  }
  expect(await page.locator("img").count()).toBe(0);
});

test("formations, chips, tracks, the deck and each kind of die can be read without their colours", async () => {
  const { page } = await sampler();
  const unit = (name: string) => page.getByRole("button", { name: new RegExp(`^\\d+ ${name},`) });
  expect(await unit("Line").locator(".base").count()).toBe(10);
  expect(await unit("Line").getAttribute("aria-label")).toContain("white chip, yellow chip");
  expect(await unit("Loose").getAttribute("aria-label")).toContain("hidden from the enemy");
  expect(await unit("Square").locator(".nose").count()).toBe(4);
  expect(await page.locator(".badge.dyed").allTextContents()).toEqual(["2", "P", "1", "4", "3"]);
  expect(await page.locator(".cloud").count()).toBe(1);
  expect(await page.getByLabel("A♥, Left wing: played").isVisible()).toBe(true);
  expect(await page.getByRole("banner").innerText()).toContain("Q♠");

  const shapes = await page
    .getByRole("img", { name: /^D\d+: 1 failed/ })
    .locator("path")
    .evaluateAll((dice) => dice.map((die) => die.getAttribute("d")));
  expect(new Set(shapes).size).toBe(ROLLS.length);
  await button(page, "Roster").click();
  expect(await page.getByRole("img", { name: "Ball 11 of 16" }).locator("i:not(.lost)").count()).toBe(11);
});

test("a form with every kind of field is answered in the game's own measure", async () => {
  const { page, sent } = await sampler();
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Measure in").selectOption("paces");
  await page.keyboard.press("Escape");
  await page.getByText("Fog: sight is 500 paces.").waitFor();

  await page.getByLabel("The distance (paces)").fill("300");
  await page.getByLabel("The haste").check();
  await page.getByLabel("attack").check();
  await page.getByLabel("The target").selectOption("5 · Unit 5");
  await page.getByLabel("1 · Six stands").check();
  await page.getByRole("button", { name: "Pick on the map" }).click();
  await page.locator(".objective rect").click({ force: true });
  await page.getByRole("button", { name: "Add another" }).click();
  await page.getByRole("button", { name: "Add another" }).click();
  await page.getByText("4 of 3 spent: too much").waitFor();
  await page.getByLabel("The points").last().fill("1");
  await button(page, "Answer").click();
  await expect.poll(() => sent.length).toBe(1);
  await settle(page);
  await button(page, "Always answer so").click();

  const values = {
    distance: 6,
    haste: true,
    order: "attack",
    target: 4,
    supports: [0],
    place: [expect.closeTo(46, 0), expect.closeTo(28, 0)],
    bids: [{ points: 2 }, { points: 1 }],
  };
  await expect
    .poll(() => sent)
    .toEqual([
      { seq: 1, action: { type: "answer", values } },
      { routine: "write-orders", answer: { type: "values", values } },
    ]);
});
