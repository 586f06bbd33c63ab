// What follows a battle: its replay, and a rematch.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Setting } from "../src/wire";
import { chat, join, linkFor, playUntil, toTheTable } from "./guests";
import { button, playOut, settle } from "./player";
import { Rig } from "./rig";

// Only with `--lan` is a second browser not the host's.
const rig = new Rig(["--lan"]);
const LESSON = readFileSync(resolve(import.meta.dirname, "../lessons/first-battle.toml"), "utf8");
const SCENARIO = LESSON.replace(/^turns = \d+/m, "turns = 1");
const HOUSE = 'ruleset = "volley-bayonet"\n["vb.melee.dice"]\ninfantry = 5\n';

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** The scenario and rules of the game that this deed opens. */
async function opened(page: Page, deed: () => Promise<void>): Promise<Setting> {
  const [reply] = await Promise.all([page.waitForResponse(/\/setting$/), deed()]);
  return reply.json();
}

async function setUpFile(page: Page): Promise<void> {
  await page.goto(`/#host=${rig.hostKey}`);
  await page.getByLabel("Open a scenario file").setInputFiles(file("short.toml", SCENARIO));
}

test("a replay does not give away the score, and a rematch keeps the scenario, options and house rules", async () => {
  const page = await rig.page();
  await setUpFile(page);
  await page.getByRole("switch", { name: /^Free deployment/ }).check();
  await page.locator(".option").getByRole("switch").first().click();
  await page.getByLabel("Use a house-rule file").setInputFiles(file("club.toml", HOUSE));
  await page.getByText(/^club.toml: [12] rule/).waitFor();
  const first = await opened(page, () => button(page, "Begin the battle").click());
  expect(first.rules.find(({ id }) => id === "vb.melee.dice")?.values.infantry).toBe(5);
  await toTheTable(page);
  await playOut(page);

  await button(page, "Replay the battle").click();
  await button(page, "Pause").click();
  expect(await page.locator(".scores").count()).toBe(0);
  await button(page, "To the report").click();

  expect(await opened(page, () => button(page, "Rematch as the Americans").click())).toEqual(first);
  await settle(page);
  await page.getByText("Keep the crossroads").waitFor();
  await button(page, "Ready").waitFor();
});

test("a friend takes the computer's place by link, and asks the host for the next rematch", async () => {
  const hugh = await rig.page();
  await setUpFile(hugh);
  await button(hugh, "Begin the battle").click();
  await toTheTable(hugh);
  await playOut(hugh);
  await button(hugh, "Rematch with a friend").click();
  await hugh.getByLabel("Your name").fill("Hugh");
  await button(hugh, "Save").click();
  const ben = await join(await rig.page(), await linkFor(hugh, "British"), "Ben");
  await button(hugh, "Done").click();
  await hugh.getByText("Keep the crossroads").waitFor();

  await playUntil([hugh, ben], async (_, wanted) => wanted === "over");
  await settle(ben);
  await button(ben, "Ask for a rematch").click();
  await chat(ben).getByText("A rematch, with sides swapped?").waitFor();
  await settle(hugh);
  await button(hugh, "Rematch as the British").click();
  await ben.goto(await linkFor(hugh, "Americans"));
  await ben.getByText("You are invited to lead the Americans").waitFor();
  await button(ben, "Take my seat").click();
  await ben.getByText("Waiting for Hugh").waitFor();
});
