// What a turn costs in clicks, which the manual states.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  bar,
  button,
  clock,
  drag,
  find,
  finish,
  give,
  nearest,
  pieces,
  reach,
  select,
  setUp,
  shoot,
  toward,
} from "./player";
import { LAPTOP, Rig } from "./rig";

const rig = new Rig();
const MANUAL = readFileSync(resolve(import.meta.dirname, "../../docs/playing.md"), "utf8");

/** The manual's counts for a battle: by hand, and with Suggest. */
function stated(title: string): number[] {
  const row = MANUAL.split("\n").find((line) => line.startsWith(`| ${title}`)) ?? "";
  return row.split("|").slice(-3, -1).map(Number);
}

/** Counts presses of the mouse's button while `play` plays, but not at questions, which hang on the dice. */
async function clicks(
  battle: string,
  players: string[],
  play: (page: Page) => Promise<void>,
): Promise<number> {
  const page = await rig.page(LAPTOP);
  await setUp(page, battle, players);
  const counter = await page.evaluateHandle(() => {
    const counter = { presses: 0 };
    const press = () => document.querySelector("form.question") ?? counter.presses++;
    addEventListener("pointerdown", press, true);
    return counter;
  });
  await play(page);
  expect(await clock(page)).not.toMatch(/Turn 1 of \d+(British|Confederates)/);
  return (await counter.jsonValue()).presses;
}

/** Picks a commander with all his troops, and drags them a share of the way to an enemy. */
async function advance(page: Page, commander: RegExp, share: number, enemy: RegExp): Promise<void> {
  const flag = await find(page, commander);
  await page.mouse.dblclick(flag.x, flag.y);
  await drag(page, flag, toward(flag, await find(page, enemy), share));
}

/** Aims three shots with a look at the odds, and leaves the rest to Fire all. */
async function volleys(page: Page): Promise<void> {
  const began = await clock(page);
  await select(page, await find(page, /yet to act/));
  for (let shots = 0; shots < 3; shots++) {
    const held = await page.locator('.piece[aria-pressed="true"]').getAttribute("aria-label");
    const firer = await find(page, new RegExp(`^${held}$`));
    await shoot(page, nearest(firer, await pieces(page, /a target$/)), /./);
  }
  await give(page, () => button(page, "Fire all").click());
  if ((await clock(page)) === began) await finish(page);
}

async function cowpensByHand(page: Page): Promise<void> {
  await advance(page, /^McArthur/, 0.3, /^Pickens/);
  await advance(page, /^Hovenden/, 0.15, /^Pickens/);
  const tarleton = await find(page, /^Tarleton/);
  await drag(page, tarleton, toward(tarleton, await find(page, /^Pickens/), 0.2));
  await finish(page);
  await reach(page, "Combat");
  await volleys(page);
}

async function ridgeByHand(page: Page): Promise<void> {
  await finish(page);
  await reach(page, "Moves");
  await advance(page, /^Archer/, 0.15, /^Gamble/);
  await advance(page, /^Davis/, 0.15, /^Gamble/);
  await finish(page);
  await reach(page, "Fire");
  await volleys(page);
}

/** Presses Suggest once, and lets the general finish each phase that he then speaks of. */
async function bySuggestion(page: Page): Promise<void> {
  await button(page, "Suggest").click();
  for (;;) {
    const wanted = await page.waitForFunction(() => {
      const strip = document.querySelector('.bar[aria-busy="false"]')?.textContent ?? "";
      return /^Watching|suggests|Suggest/.exec(strip)?.[0];
    });
    const words = await wanted.jsonValue();
    if (words === "Suggest") return;
    if (words === "Watching") await page.keyboard.press("Escape");
    else
      await Promise.all([
        page.waitForResponse(/\/actions$/),
        bar(page)
          .getByRole("button", { name: /^(Let him|Accept)/ })
          .first()
          .click(),
      ]);
  }
}

test.each([
  { title: "Cowpens", battle: "cowpens", players: ["human", "regular"], byHand: cowpensByHand },
  {
    title: "McPherson's Ridge",
    battle: "mcphersons-ridge",
    players: ["regular", "human"],
    byHand: ridgeByHand,
  },
])(
  "the first turn of $title takes the clicks that the manual says",
  async ({ title, battle, players, byHand }) => {
    const counted = [await clicks(battle, players, byHand), await clicks(battle, players, bySuggestion)];
    expect(counted).toEqual(stated(title));
  },
);
