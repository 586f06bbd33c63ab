import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  bar,
  button,
  carry,
  clock,
  dispatches,
  drag,
  ENEMY,
  finish,
  foremost,
  letGo,
  nearest,
  phase,
  pieces,
  place,
  prompt,
  reach,
  select,
  settle,
  toward,
  yetToAct,
} from "./player";
import { Rig } from "./rig";

const rig = new Rig();

/** Drags each battalion and squadron at the nearest enemy, and the commanders after them. Counts the charges. */
async function attack(page: Page): Promise<number> {
  let charges = 0;
  for await (const stand of yetToAct(page, /British (infantry|cavalry)/)) {
    const enemies = await pieces(page, ENEMY);
    if (!enemies.length) break;
    const enemy = nearest(stand, enemies);
    await carry(page, stand, enemy);
    // Two charges are enough for a turn: the rest close in to shoot.
    if (charges < 2 && (await prompt(page)).startsWith("Let go to charge")) charges++;
    else {
      const { x, y } = toward(stand, enemy, 0.6);
      await page.mouse.move(x, y);
    }
    await letGo(page);
  }
  for await (const commander of yetToAct(page, /British commander/)) {
    const troops = await pieces(page, /British (infantry|cavalry)/);
    if (troops.length) await drag(page, commander, nearest(commander, troops));
  }
  return charges;
}

/** Has each stand fire or fight, after a look at the odds. Counts the shots. */
async function fight(page: Page): Promise<number> {
  let shots = 0;
  for await (const stand of yetToAct(page, /yet to act/)) {
    await select(page, stand);
    const target = nearest(stand, await pieces(page, /a target$/));
    await page.mouse.move(target.x, target.y);
    await page.locator(".odds", { hasText: /\d%/ }).first().waitFor();
    const order = await prompt(page);
    await page.mouse.click(target.x, target.y);
    await bar(page).getByText(order).waitFor({ state: "detached" });
    shots += Number(order.startsWith("Click to fire"));
  }
  return shots;
}

async function takeBackAMove(page: Page): Promise<void> {
  const stand = await foremost(page);
  const start = await place(page, stand);
  await drag(page, stand, { x: stand.x, y: stand.y - 40 });
  expect(await place(page, stand)).not.toBe(start);
  await button(page, "Undo").click();
  await expect.poll(() => place(page, stand)).toBe(start);
  await settle(page);
}

async function beRefusedACharge(page: Page): Promise<void> {
  const gun = nearest(await foremost(page), await pieces(page, /British guns/));
  const start = await place(page, gun);
  await drag(page, gun, nearest(gun, await pieces(page, ENEMY)));
  expect(await place(page, gun)).toBe(start);
  const cited = page.getByRole("alert").locator(".rule-chip");
  const rule = await cited.locator(".rule-name").innerText();
  await cited.click();
  expect(await page.getByRole("dialog", { name: rule }).innerText()).toMatch(/vb\.\w+/);
  await page.keyboard.press("Escape");
}

async function reload(page: Page): Promise<void> {
  const table = async () => [await clock(page), (await pieces(page, /./)).map(({ name }) => name)];
  const before = await table();
  await page.reload();
  await settle(page);
  expect(await table()).toEqual(before);
}

test("Cowpens is fought from the start page to the verdict", async () => {
  const page = await rig.page();
  await page.goto("/");
  await page
    .getByRole("article", { name: "Cowpens" })
    .getByRole("button", { name: "Lead the British" })
    .click();
  await button(page, "To the table").click();
  await reach(page, "Movement");
  await takeBackAMove(page);
  await beRefusedACharge(page);

  const done = { charges: 0, shots: 0, reloads: 0 };
  for (let wanted = await settle(page); wanted !== "over"; wanted = await settle(page)) {
    const began = await clock(page);
    const now = wanted === "orders" && (await phase(page));
    // The attack is pressed until it has told. After that the British only stand and fire.
    const scored = Number(await page.locator(".scores b").first().innerText()) > 0;
    const pressing = !scored || !done.charges || !done.shots || /Turn [12] /.test(began);
    if (now === "Movement" && pressing) done.charges += await attack(page);
    if (now === "Combat" && pressing) done.shots += await fight(page);
    if (now && !done.reloads && done.shots && (await settle(page)) !== "over") {
      await reload(page);
      done.reloads++;
    }
    if ((await settle(page)) !== "over" && (await clock(page)) === began) await finish(page);
  }
  expect(Object.entries(done).filter(([, times]) => !times)).toEqual([]);

  // A finished game opens at its report.
  const report = page.getByRole("dialog", { name: /^(Victory to the|A drawn battle)/ });
  await page.reload();
  const returns = await report.getByRole("region", { name: "Americans" }).innerText();
  expect(returns).toMatch(/\b[1-9]\d*% of their strength lost/);
  expect(returns).toMatch(/rolls succeeded, where [\d.]+ were expected/);

  // Every die is a click from its rule.
  await page.keyboard.press("Escape");
  while (await button(page, "Earlier turns").count()) await button(page, "Earlier turns").click();
  await dispatches(page).locator(".dispatch.fire").first().getByRole("button", { name: "why?" }).click();
  await dispatches(page).locator(".line:has(.die)").first().click();
  expect(await page.getByRole("dialog").innerText()).toMatch(/source|base game|house/);
});
