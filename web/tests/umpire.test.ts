import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { breadth } from "./browser";
import {
  asking,
  begin,
  enter,
  entry,
  goOn,
  journal,
  make,
  reach,
  ready,
  strength,
  tap,
  turn,
  wanted,
} from "./operator";
import { button } from "./player";
import { PHONE, Rig } from "./rig";

const rig = new Rig();
const MOST_KEYSTROKES = 20;

/** A volley in each game. `lines` are what it takes beside its dice. */
const VOLLEYS = [
  {
    scenario: "cowpens",
    at: /^British: Pick a stand/,
    // Standing still gives 4 dice. Two hit, woods save neither, and the reply misses.
    lines: ["1 f 21 7 woods", ""],
    dice: ["6 6 1 1", "1 1", "1 1 1 1"],
    told: /fires on.*Brandon's militia at 7″: 2 hits/,
    target: "Brandon's militia",
    lost: 2,
  },
  {
    scenario: "little-round-top",
    at: /Law's brigade/,
    // Ten hits take off a piece, and no officer is struck on an odd number. They then keep their men in hand.
    lines: ["11 f 1 7 woods"],
    dice: ["1 1 1 1 1 1 1 1 1 1", "1", "1", "1", "", "1", "6 6 6 1"],
    told: /fires at.*20th Maine, 7″ off: 10 hits/,
    target: "20th Maine",
    lost: 1,
  },
  {
    scenario: "hoovers-gap",
    at: /^Union: Pick a unit, then its target/,
    lines: ["1 f 11 3 woods", ""],
    dice: ["6 6"],
    told: /fires on.*20th Tennessee at 3″: 5 hits/,
    target: "20th Tennessee",
    lost: 4,
  },
  {
    scenario: "maida",
    at: /^French: Pick a unit, then its target/,
    // Each hit that is not saved takes a stand.
    lines: ["11 f 1 3 woods"],
    dice: ["6 6 6 6", "1 1 1 1"],
    told: /fires on.*Light battalion at 3″: 4 hits/,
    target: "Light battalion",
    lost: 4,
  },
  {
    scenario: "ga-pa-equal",
    at: /have an enemy before them/,
    // The firers pass their check decisively, and the target fails its own as badly.
    lines: ["5", "25 2"],
    dice: ["1 1", "6 6"],
    told: /fires on.*Blue foot 1: step lost/,
    target: "Blue foot 1",
    lost: 1,
  },
];

test.each(VOLLEYS)("two turns of $scenario are umpired with typed dice", async (volley) => {
  const page = await rig.page();
  await begin(page, volley.scenario);
  await reach(page, volley.at);
  const before = await strength(page, volley.target);
  await enter(page, ...volley.lines);
  expect(await ready(page)).toBe("dice");
  expect(volley.lines.join("\n").length + 1).toBeLessThanOrEqual(MOST_KEYSTROKES);
  await enter(page, ...volley.dice);
  expect(await journal(page).innerText()).toMatch(volley.told);
  // The roster changes once any tests that the volley brings on are made.
  await goOn(
    page,
    async () => (await ready(page)) === "orders" || (await strength(page, volley.target)) < before,
  );
  expect(await strength(page, volley.target)).toBe(before - volley.lost);

  await goOn(page, async () => (await turn(page)).startsWith("Turn 3"));
  await enter(page, "stop");
  await goOn(page, async () => (await ready(page)) === "over");
  await page.getByRole("dialog").getByRole("link", { name: "Export the survivors" }).waitFor();
});

async function firing(page: Page): Promise<void> {
  await begin(page, "cowpens");
  await reach(page, /^British: Pick a stand/);
}

async function refused(page: Page, line: string, why: RegExp): Promise<void> {
  await enter(page, line);
  expect(await asking(page).getByRole("alert").innerText()).toMatch(why);
  expect(await entry(page).inputValue()).toBe(line);
  await page.keyboard.press("Escape");
}

test("a slip is explained and kept, and a killed program resumes at the same prompt", async () => {
  const page = await rig.page();
  await firing(page);
  await refused(page, "1 f 21 9", /is 9″ away.*reaches 8″/);
  await enter(page, "1 f 21 7", "");
  await refused(page, "6 7 6 6", /cannot show 7/);

  await enter(page, "6 6");
  await page.keyboard.type("6 ");
  const prompt = await wanted(page);
  await rig.stop("SIGKILL");
  await rig.start();
  await page.reload();
  expect([await wanted(page), await entry(page).inputValue()]).toEqual([prompt, "6 "]);

  await enter(page, "6", "1 1 1 1");
  await reach(page, /Pick a stand/);
  await refused(page, "2 f 21 7", /removed from play/);
});

test("an earlier entry is mended without its later dice, and the survivors fight again", async () => {
  const page = await rig.page();
  await firing(page);
  await enter(page, "1 f 21 7", "", "6 6 1 1", "1 1 1 1", "2 f 22 7", "", "6 1 1 1", "1 1 1 1");
  const left = async () => [
    await strength(page, "Brandon's militia"),
    await strength(page, "Thomas's militia"),
  ];
  expect(await left()).toEqual([2, 3]);

  await journal(page)
    .getByRole("button", { name: /6 6 1 1/ })
    .click();
  await page.getByText("Mending an earlier entry").waitFor();
  await enter(page, "6 1 1 1");
  expect(await left()).toEqual([3, 3]);

  await enter(page, "23 set 2", "stop");
  await goOn(page, async () => (await ready(page)) === "over");
  await button(page, "Umpire their next battle").click();
  await button(page, "Begin umpiring").click();
  await ready(page);
  expect([...(await left()), await strength(page, "Roebuck's militia")]).toEqual([3, 3, 2]);
});

test("on a phone a volley is all taps, and an absent player's command is left out", async () => {
  const page = await rig.page(PHONE);
  await page.goto("/umpire/maida");
  await page.getByRole("checkbox", { name: /Ross/ }).tap();
  await button(page, "Begin umpiring").tap();
  for (const name of ["End movement", "None", "None"]) await make(page, () => tap(page, name));

  for (const name of [/1\/1st Light/, /^fire/, /Light battalion/, "3"]) await tap(page, name);
  await make(page, () => tap(page, "Enter"));
  for (const face of ["6", "1"]) {
    for (const _ of [1, 2, 3]) await tap(page, face);
    await make(page, () => tap(page, face));
  }
  expect(await journal(page).innerText()).toMatch(/fires on.*Light battalion at 3″: 4 hits/);
  expect(await breadth(page)).toBe(390);

  await button(page, "Rosters").tap();
  const rosters = await page.getByRole("complementary", { name: "Rosters" }).innerText();
  expect([rosters.includes("58th Foot"), rosters.includes("20th Foot")]).toEqual([true, false]);
});
