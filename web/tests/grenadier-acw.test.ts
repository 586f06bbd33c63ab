// The Union storms Fort Gregg, whose garrison only stands and fires.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  carry,
  dispatches,
  drag,
  find,
  finish,
  give,
  letGo,
  nearest,
  order,
  phase,
  pieces,
  place,
  playOut,
  prompt,
  select,
  settle,
  setUp,
  shoot,
  toward,
} from "./player";
import { Rig } from "./rig";

const rig = new Rig();

const garrison = (page: Page) => find(page, /12th and 16th/);

/** An order may be delayed or go astray, so it is sent until Fairchild has it. */
async function changeOrder(page: Page): Promise<boolean> {
  const fairchild = () => find(page, /^Fairchild,/);
  await select(page, await fairchild());
  const send = button(page, /^Foster sends Fairchild an order/);
  if ((await fairchild()).name.includes("Hold")) return true;
  if (!(await send.count())) return false;
  await order(page, await fairchild(), /^Foster sends Fairchild an order/);
  await give(page, () => page.locator(".question").getByRole("button", { name: /^Hold/ }).click());
  return (await fairchild()).name.includes("Hold");
}

async function move(page: Page): Promise<boolean> {
  const line = await find(page, /Dandy's first/);
  const start = await place(page, line);
  await drag(page, line, toward(line, await garrison(page), 0.5));
  return (await place(page, line)) !== start;
}

async function fire(page: Page): Promise<boolean> {
  const [firer] = await pieces(page, /Union (infantry|guns).*yet to act/);
  if (!firer) return false;
  await select(page, firer);
  await shoot(page, nearest(firer, await pieces(page, /a target$/)));
  expect(await dispatches(page).locator(".dispatch.fire").first().innerText()).toMatch(
    /^(Osborn|Dandy|Fairchild)/,
  );
  return true;
}

/** Drags a brigade's lines together onto the garrison. */
async function charge(page: Page): Promise<boolean> {
  for (const front of await pieces(page, /first line.*yet to act/)) {
    const brigade = /(\w+)'s first/.exec(front.name)?.[1];
    await select(page, front);
    await page.keyboard.down("Shift");
    for (const { x, y } of await pieces(page, new RegExp(`${brigade}'s second`)))
      await page.mouse.click(x, y);
    await page.keyboard.up("Shift");
    await carry(page, front, await garrison(page));
    if ((await prompt(page)).includes("in waves")) {
      await letGo(page);
      expect(await dispatches(page).innerText()).toMatch(/wave/);
      return true;
    }
    await page.keyboard.press("Escape");
    await page.mouse.up();
  }
  return false;
}

test("Fort Gregg is fought to the verdict, with an order changed and a charge in waves", async () => {
  const page = await rig.page();
  await setUp(page, "fort-gregg", ["hold", "human"]);
  const untried = new Map(Object.entries({ Orders: changeOrder, Moves: move, Fire: fire, Charges: charge }));
  while (untried.size) {
    const wanted = await settle(page);
    expect(["orders", "answer"], `still to try: ${[...untried.keys()]}`).toContain(wanted);
    const now = await phase(page);
    if (wanted === "orders" && untried.has(now)) {
      await button(page, "Show the whole table").click();
      if (await untried.get(now)?.(page)) untried.delete(now);
      if ((await settle(page)) !== "orders" || (await phase(page)) !== now) continue;
    }
    await finish(page, "key");
  }
  expect(await playOut(page)).toMatch(/^Victory to the/);
});
