// The guided first battle.

import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  dispatches,
  find,
  finish,
  give,
  nearest,
  phase,
  pieces,
  playOut,
  reach,
  type Spot,
  settle,
} from "./player";
import { PHONE, Rig } from "./rig";

const rig = new Rig();

const guide = (page: Page): Locator => page.getByRole("region", { name: "Guide" });
const told = (page: Page, title: string): Promise<void> =>
  guide(page).getByRole("heading", { name: title }).waitFor();

async function beginLesson(page: Page): Promise<void> {
  await page.goto("/");
  await button(page, "Play the guided battle").click();
  await settle(page);
}

test("a learner on a phone is led through each step by touch, and on to the report", async () => {
  const page = await rig.page(PHONE);
  const tap = ({ x, y }: Spot): Promise<void> => page.touchscreen.tap(x, y);
  const confirm = () => give(page, () => button(page, "Confirm").tap());
  const pressRinged = (): Promise<void> => page.locator("[data-pointed]").tap();
  const aim = async (name: RegExp): Promise<void> => {
    const stand = await find(page, name);
    await tap(stand);
    await page.locator(".quarry").first().waitFor();
    await tap(nearest(stand, await pieces(page, /a target$/)));
  };
  await beginLesson(page);

  await told(page, "Pick a stand");
  expect(await guide(page).innerText()).toContain("Tap one");
  const [foot, enemy] = [await find(page, /33rd/), await find(page, /Maryland/)];
  await tap(foot);
  await told(page, "March into range");
  for (const name of [/33rd/, /71st/, /Grenadier/, /Dragoon/, /Colonel/]) {
    const stand = await find(page, name);
    if (stand.unit !== foot.unit) {
      await told(page, "Bring up the rest");
      await tap(stand);
    }
    await tap({ x: stand.x, y: stand.y - (foot.y - enemy.y) * 0.45 });
    await confirm();
  }
  await told(page, "End the phase");
  await give(page, pressRinged);

  await told(page, "Look before you fire");
  await aim(/33rd/);
  await told(page, "Give fire");
  expect(await page.locator(".odds").first().innerText()).toMatch(/\d%/);
  await confirm();
  await told(page, "Read the dice");
  await pressRinged();
  await dispatches(page).getByText("hits on 6").waitFor();
  await told(page, "Whose rule is it?");
  await pressRinged();
  expect(await page.getByRole("dialog").innerText()).toMatch(/source|base game|house/);
  await button(page, "Close").tap();
  await told(page, "A volley from the line");
  await give(page, () => button(page, "Fire all").tap());

  await reach(page, "Movement");
  await told(page, "Charge!");
  await aim(/Grenadier/);
  await confirm();
  await told(page, "Who is winning?");
  await pressRinged();
  await page.getByText(/the higher score wins/).waitFor();
  await told(page, "Press on");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await playOut(page);
  expect(await guide(page).count()).toBe(0);
});

test("the guide meets a player who goes his own way, and outlasts hiding and a reload", async () => {
  const page = await rig.page();
  await beginLesson(page);
  const reload = async (): Promise<void> => {
    await page.reload();
    await settle(page);
  };

  // He ends his movement out of range, so there is nothing to fire at, and is asked again next turn.
  await finish(page);
  await reach(page, "Movement");
  await told(page, "Pick a stand");
  await button(page, "Next tip").click();
  await told(page, "March into range");
  await reload();
  await told(page, "March into range");

  // A charge by keyboard teaches moving and charging at once.
  await page.keyboard.press("n");
  await page.keyboard.press("t");
  await page.locator(".odds").first().waitFor();
  await give(page, () => page.keyboard.press("Enter"));
  await told(page, "Who is winning?");

  await button(page, "Hide the guide").click();
  await reload();
  expect([await guide(page).count(), await phase(page)]).toEqual([0, "Movement"]);
  await button(page, "Guide").click();
  await told(page, "Who is winning?");
});
