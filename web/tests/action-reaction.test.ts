// Both sides are played in hot seat, and each thing is tried until the cards and dice allow it.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  carry,
  clock,
  dispatches,
  finish,
  give,
  letGo,
  nearest,
  pieces,
  place,
  playOut,
  prompt,
  type Seen,
  select,
  settle,
  setUp,
  shoot,
  toward,
  type Wanted,
  yetToAct,
} from "./player";
import { Rig } from "./rig";

const rig = new Rig();

const infantryAgainst = ({ name }: Seen): RegExp =>
  name.includes(", Federals ") ? /, Confederates (prone )?infantry/ : /, Federals (prone )?infantry/;

/** Fires shell, where case or shot would do too. Each gun has 8 shells, and its own smoke blinds it. */
async function fireShell(page: Page, guns: Seen): Promise<boolean> {
  await select(page, guns);
  const targets = await pieces(page, /infantry.*a target$/);
  if (!targets.length) return false;
  await shoot(page, nearest(guns, targets), /^Fire shell/);
  expect(await dispatches(page).innerText()).toContain("fires shell");
  await page.locator(".cloud").first().waitFor();
  await button(page, "Roster").click();
  expect(await page.getByRole("dialog").getByRole("img", { name: "Shell 7 of 8" }).count()).toBe(2);
  expect(
    await page
      .getByRole("dialog")
      .getByRole("img", { name: /^Case [0-3] of 4/ })
      .count(),
  ).toBe(0);
  await page.keyboard.press("Escape");
  return true;
}

async function volley(page: Page, regiment: Seen): Promise<boolean> {
  await select(page, regiment);
  const targets = await pieces(page, /a target$/);
  if (!targets.length) return false;
  await shoot(page, nearest(regiment, targets));
  expect(await dispatches(page).locator(".dispatch.fire").first().innerText()).toContain("fires at");
  return true;
}

/** Drags a regiment at the nearest enemy: a charge if it can, and otherwise a march toward him. */
async function advance(page: Page, regiment: Seen, mayCharge: boolean): Promise<"charge" | "move" | null> {
  const enemy = nearest(regiment, await pieces(page, infantryAgainst(regiment)));
  const start = await place(page, regiment);
  await carry(page, regiment, enemy);
  if (mayCharge && (await prompt(page)).includes("Let go to charge")) {
    await letGo(page);
    expect(await dispatches(page).innerText()).toMatch(/charge/);
    return "charge";
  }
  const { x, y } = toward(regiment, enemy, 0.35);
  await page.mouse.move(x, y);
  await letGo(page);
  return (await place(page, regiment)) === start ? null : "move";
}

/** Orders something other than what the die shows, so that the officers must roll for control. */
async function overrule(page: Page): Promise<Wanted> {
  const wish = /says Withdraw/.test(await prompt(page)) ? "Lie down" : "Withdraw";
  const answer = page.locator(".answers").getByRole("button", { name: new RegExp(`^${wish}.*\\d%`) });
  const wanted = await give(page, () => answer.click());
  expect(await dispatches(page).innerText()).toMatch(new RegExp(`(obeys|ignores) the order to ${wish}`, "i"));
  return wanted;
}

test("the Cornfield is fought to the verdict, with a choice of ammunition and a reaction overruled", async () => {
  const page = await rig.page();
  await setUp(page, "cornfield", ["human", "human"]);
  expect(
    await page
      .getByRole("region", { name: "Cards" })
      .getByLabel(/: in play$/)
      .count(),
  ).toBe(1);

  const untried = new Set(["move", "volley", "shell", "charge", "override"]);
  const answer = (): Promise<Wanted> => (untried.delete("override") ? overrule(page) : finish(page));
  while (untried.size) {
    const wanted = await settle(page);
    // With no secrets, the screen is never hidden.
    expect(["orders", "answer"], `still to try: ${[...untried]}`).toContain(wanted);
    if (wanted === "answer") {
      await answer();
      continue;
    }
    const began = await clock(page);
    for await (const unit of yetToAct(page, / (infantry|guns),/, answer)) {
      if (unit.name.includes(" guns,")) {
        if (untried.has("shell") && (await fireShell(page, unit))) untried.delete("shell");
      } else if (untried.has("volley") && (await volley(page, unit))) untried.delete("volley");
      // Only the Confederates go forward, so that the Federal guns keep their field of fire.
      else if (unit.name.includes("Confederates") && (untried.has("move") || untried.has("charge")))
        untried.delete((await advance(page, unit, !untried.has("move"))) ?? "");
    }
    if ((await settle(page)) === "orders" && (await clock(page)) === began) await finish(page);
  }
  expect(await playOut(page)).toMatch(/rolls succeeded, where [\d.]+ were expected/);
});

test("a standing answer ends the questions, until it is withdrawn", async () => {
  const page = await rig.page();
  await setUp(page, "cornfield", ["human", "human"]);
  const exchangeFire = async (): Promise<Wanted> => {
    const all = button(page, "Fire all");
    return (await all.count()) ? give(page, () => all.click()) : finish(page);
  };
  while ((await settle(page)) === "orders") await exchangeFire();
  const side = await page.locator(".whose").innerText();
  await button(page, /^always /).click();

  // Play goes on until that side has given another order: it was asked nothing in between.
  const asked = async (): Promise<boolean> => (await page.locator(".whose").innerText()) === side;
  await expect
    .poll(() =>
      button(page, /^always /)
        .count()
        .then(async (many) => many > 0 && asked()),
    )
    .toBe(false);
  while ((await settle(page)) === "answer" || !(await asked())) {
    expect((await settle(page)) === "answer" && (await asked())).toBe(false);
    await finish(page);
  }
  await page.getByText("Standing answers (1)").click();
  await page.locator(".standing select").selectOption("Ask me again");
  await page.getByText("Standing answers").waitFor({ state: "detached" });
});
