// Both sides are played in hot seat. Where dice matter they are typed, and always sixes.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  carry,
  curtain,
  dispatches,
  drag,
  find,
  finish,
  give,
  letGo,
  order,
  phase,
  piece,
  pieces,
  playOut,
  prompt,
  reach,
  rollHigh,
  select,
  settle,
  setUp,
  shoot,
  sit,
  toward,
} from "./player";
import { Rig } from "./rig";

const rig = new Rig();

async function rollSixes(page: Page): Promise<void> {
  while ((await settle(page)) === "dice") await rollHigh(page);
}

test("García Hernández is fought to the verdict, and a square throws back a charge", async () => {
  const page = await rig.page();
  await setUp(page, "garcia-hernandez", ["human", "human"], ["I roll my own dice"]);
  const [dragoons, battalion] = [() => find(page, /1st KGL/), () => find(page, /1\/76th/)];

  // It takes two moves to come up with the rearmost column. Bock follows, to keep the dragoons in command.
  for (const turn of [1, 2]) {
    await button(page, "Show the whole table").click();
    await drag(page, await dragoons(), await battalion());
    const bock = await find(page, /^Bock/);
    await drag(page, bock, toward(bock, await dragoons(), 0.55));
    await finish(page);
    while (turn === 1 && !(await prompt(page)).startsWith("Allies")) await finish(page);
  }

  await reach(page, "Assault");
  await carry(page, await dragoons(), await battalion());
  expect(await prompt(page)).toContain("Let go to charge 1/76th Line");
  await letGo(page);
  expect(await prompt(page)).toMatch(/^French/);
  await give(page, () => page.locator(".answers .alternative", { hasText: /form square/i }).click());
  await rollSixes(page);
  // Every shot hits and every hit is saved, and five hits stop a charge.
  expect((await dragoons()).name).toMatch(/strength 3 of 3, pinned/);
  const square = piece(page, await battalion());
  const faces = await square
    .locator("g:has(> .base)")
    .evaluateAll((stands) =>
      stands.map((one) => /rotate\(.*?\)/.exec(one.getAttribute("transform") ?? "")?.[0]),
    );
  expect([faces.length, new Set(faces).size]).toEqual([5, 4]);

  await reach(page, "Shooting");
  await select(page, await battalion());
  await shoot(page, await dragoons());
  await rollSixes(page);
  expect(await dispatches(page).locator(".dispatch.fire").first().innerText()).toMatch(
    /^1\/76th Line.*1st KGL/,
  );

  // Nobody is lost and nobody marches off.
  expect(await playOut(page)).toContain("A drawn battle");
});

test("a hidden unit is kept from the other player by the hand-over screen, until it shows itself", async () => {
  const page = await rig.page();
  const handOver = async (to: RegExp): Promise<void> => {
    expect(await settle(page)).toBe("hand-over");
    expect(await curtain(page).getByRole("heading").innerText()).toMatch(to);
    expect(await page.locator(".piece, .panel, .bar").count()).toBe(0);
    await sit(page);
  };
  await setUp(page, "on-war-equal", ["human", "human"], ["The first side has the patrols"]);

  // The out-scouted side deploys first, and cannot see the other.
  await button(page, /^I lead the Blue/).click();
  await button(page, "To the table").click();
  await settle(page);
  expect(await pieces(page, /Red/)).toEqual([]);
  await finish(page);

  await handOver(/Red/);
  expect(await pieces(page, /Blue Hussars/)).toHaveLength(1);
  await finish(page);
  const rifles = () => find(page, /Red Rifles/);
  await order(page, await rifles(), "Go forward, out of sight");
  await order(page, await rifles(), "Hide");
  await finish(page);
  await give(page, () => button(page, /^They start/).click());

  await handOver(/Blue/);
  expect(await pieces(page, /Red Hussars/)).toHaveLength(1);
  expect(await pieces(page, /Red Rifles/)).toEqual([]);
  expect(await dispatches(page).innerText()).not.toMatch(/goes forward/);
  await page.reload();
  await handOver(/Blue/);
  while ((await finish(page)) !== "hand-over");

  await handOver(/Red/);
  expect(await phase(page)).toBe("Movement");
  expect((await rifles()).name).toContain("hidden from the enemy");
  await order(page, await rifles(), "Come out of hiding");

  // With no secret left, play passes straight on.
  while (!(await prompt(page)).startsWith("Blue")) expect(await finish(page)).toBe("orders");
  expect(await pieces(page, /Red Rifles/)).toHaveLength(1);
  expect(await playOut(page)).toContain("12 turns");
});
