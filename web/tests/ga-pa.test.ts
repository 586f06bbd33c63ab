// The Swedes are raised by the pre-battle sequence, and attack Saxons who only stand and fire.

import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  apart,
  button,
  carry,
  clock,
  dispatches,
  drag,
  finish,
  give,
  letGo,
  look,
  nearest,
  order,
  phase,
  pieces,
  place,
  playOut,
  prompt,
  reach,
  type Seen,
  select,
  settle,
  setUp,
  shoot,
} from "./player";
import { Rig } from "./rig";

const rig = new Rig();

const question = (page: Page, title: string): Locator => page.getByRole("form", { name: title, exact: true });

async function next(page: Page, title: string): Promise<Locator> {
  await button(page, "Next").click();
  await question(page, title).waitFor();
  return question(page, title);
}

async function type(box: Locator, value: number): Promise<void> {
  await box.fill(`${value}`);
  await box.blur();
}

/** Where a place on the 72″ by 48″ table is on the chart. */
async function onChart(page: Page, across: number, up: number): Promise<[number, number]> {
  const at = await page.locator(".chart > svg").evaluate(
    (svg: SVGSVGElement, [x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
      return [point.x, point.y];
    },
    [across, 48 - up],
  );
  return at as [number, number];
}

async function raiseArmy(page: Page): Promise<void> {
  const sitting = { seed: 1706, humans: [true, false], answers: [], draft: {}, finish: false };
  await page.goto("/");
  await page.evaluate((text) => localStorage.setItem("linstock.before.ga-pa", text), JSON.stringify(sitting));
  await page.getByRole("link", { name: /^Raise an army/ }).click();
  await type(page.getByLabel("Points a side"), 250);
  await page.getByLabel("Kind of battle").selectOption("Set piece battle");
  await next(page, "Commanders");

  // Veteran assault infantry of 600 with pikes cost 24, and too many are refused.
  const foot = (await next(page, "Troops")).getByRole("group", { name: "Foot" }).locator(".row").first();
  await type(foot.getByLabel("Men"), 600);
  await type(foot.getByLabel("Units"), 11);
  await foot.getByText("FP 4/3, CC 8/5 · 11 × 24 = 264 points").waitFor();
  await page.getByText(/^The army costs \d+ points too much/).waitFor();
  await type(foot.getByLabel("Units"), 3);
  await foot.getByText("3 × 24").waitFor();
  await next(page, "Commands");
  await page.reload();
  await question(page, "Commands").getByText("600 men, pikes").first().waitFor();

  const ground = await next(page, "The ground");
  const pin = await page.locator(".pin path").first().boundingBox();
  await page.mouse.move((pin?.x ?? 0) + 12, (pin?.y ?? 0) + 20);
  await page.mouse.down();
  await page.mouse.move(...(await onChart(page, 2, 46)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => ground.getByLabel("From the bottom (paces)").first().inputValue()).toBe("2300");

  await next(page, "A key feature");
  await page.mouse.click(...(await onChart(page, 60, 5)));
  await page.getByText("Keep within 600 paces of the centre line").waitFor();
  await page.mouse.click(...(await onChart(page, 70, 13)));
  await page.getByText("The south-eastern ground", { exact: true }).waitFor();
  await button(page, "Let the computer do the rest").click();
  await button(page, "To the field").click();
  await page
    .getByText(/house rules/)
    .first()
    .waitFor();
  await page.getByRole("combobox").nth(1).selectOption("hold");
  await button(page, "Begin the battle").click();
  await button(page, "To the table").click();
}

test("an army is raised, and its battle is fought to the verdict", async () => {
  const page = await rig.page();
  await raiseArmy(page);
  expect(await settle(page)).toBe("orders");
  const [first] = (await pieces(page, /Swedes (infantry|cavalry).*yet to act/)) as [Seen];
  const start = await place(page, first);
  await drag(page, first, { x: first.x, y: first.y + 90 });
  expect(await place(page, first)).not.toBe(start);
  expect(await playOut(page)).toContain("16 turns");
});

const ENEMY = /Blues (infantry|cavalry|guns)/;

/** One order, if it is heard, moves the whole group. */
async function groupOrder(page: Page): Promise<boolean> {
  const foot = await pieces(page, /Reds infantry/);
  const starts = await Promise.all(foot.map((one) => place(page, one)));
  await select(page, foot[0] as Seen);
  const advance = /^Advance with its group of \d/;
  if (!(await button(page, advance).count())) return false;
  await order(page, foot[0] as Seen, advance);
  const ends = await Promise.all(foot.map((one) => place(page, one)));
  return ends.filter((end, nth) => end !== starts[nth]).length > 1;
}

async function advance(page: Page, horse: Seen): Promise<boolean> {
  const start = await place(page, horse);
  await drag(page, horse, { x: horse.x, y: horse.y - 60 });
  return (await place(page, horse)) !== start;
}

/** Drags each squadron onto its nearest enemy, until one may charge. */
async function charge(page: Page, horse: Seen[]): Promise<boolean> {
  const enemies = await pieces(page, ENEMY);
  for (const one of horse.filter((it) => apart(it, nearest(it, enemies)) < 200)) {
    await carry(page, one, nearest(one, enemies));
    if ((await prompt(page)).includes("Let go to charge")) {
      await letGo(page);
      return /Red [\w ]+ charges Blue/.test(await dispatches(page).innerText());
    }
    await page.keyboard.press("Escape");
    await page.mouse.up();
  }
  return false;
}

async function aim(page: Page): Promise<boolean> {
  const [guns] = await pieces(page, /Reds guns.*yet to act/);
  if (!guns) return false;
  await select(page, guns);
  await shoot(page, nearest(guns, await pieces(page, /a target$/)));
  if ((await phase(page)) === "Fire") await give(page, () => button(page, "Fire all").click());
  expect(await dispatches(page).innerText()).toMatch(/Red.* fires? /);
  return true;
}

test("the general finishes a phase in which the sides take turns, and the roster is in paces", async () => {
  const page = await rig.page();
  await setUp(page, "fraustadt", ["regular", "human"]);
  await button(page, "Roster").click();
  expect(await page.getByRole("dialog").innerText()).toMatch(/^[^″]*Ride 400\spaces[^″]*$/);
  await page.keyboard.press("Escape");
  await reach(page, "Orders");
  const began = await clock(page);
  await button(page, "Suggest").click();
  await button(page, "Let him finish the phase").click();
  const moment = async (): Promise<string> => {
    if ((await page.evaluate(look)) === "watching") await page.keyboard.press("Escape");
    return `${/Turn \d+/.exec(await clock(page))} ${await phase(page)}`;
  };
  await expect.poll(moment).not.toBe(`${/Turn \d+/.exec(began)} Orders`);
});

test("equal forces are fought to the verdict, with a group order, guns aimed and a charge", async () => {
  const page = await rig.page();
  await setUp(page, "ga-pa-equal", ["human", "rush"]);
  const horse = () => pieces(page, /Reds cavalry/);
  const untried = new Map<string, [RegExp, () => Promise<boolean>]>([
    ["group", [/Use a commander/, () => groupOrder(page)]],
    ["move", [/Use a commander/, async () => advance(page, (await horse())[0] as Seen)]],
    ["charge", [/Use a commander|do as you wish/, async () => charge(page, await horse())]],
    ["aim", [/may pick a target/, () => aim(page)]],
  ]);
  while (untried.size) {
    expect(["orders", "answer"], `still to try: ${[...untried.keys()]}`).toContain(await settle(page));
    const said = await prompt(page);
    const [name, [, attempt] = []] = [...untried].find(([, [when]]) => when.test(said)) ?? [];
    if (name && attempt) {
      await button(page, "Show the whole table").click();
      if (await attempt()) untried.delete(name);
    }
    const now = await prompt(page);
    if (now === said || /OE.* left/.test(now)) await finish(page, "key");
  }
  expect(await playOut(page)).toContain("of their strength lost");
});
