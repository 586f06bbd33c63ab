// The kinds of game, and keeping them.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  bar,
  button,
  closeIn,
  cowpens,
  dispatches,
  drag,
  ENEMY,
  finish,
  foremost,
  nearest,
  pass,
  piece,
  pieces,
  place,
  reach,
  type Seen,
  settle,
} from "./player";
import { Rig } from "./rig";

const rig = new Rig();

const height = (stands: Seen[]): number => stands.reduce((sum, { y }) => sum + y, 0) / stands.length;

/** Begins a game, and moves one stand. */
async function firstMove(page: Page) {
  await cowpens(page);
  const stand = await foremost(page);
  const start = await place(page, stand);
  await drag(page, stand, { x: stand.x, y: stand.y - 40 });
  const moved = await place(page, stand);
  expect(moved).not.toBe(start);
  return { stand, start, moved };
}

test("hot seat with no secrets passes straight on, and turns the table to face the next player", async () => {
  const page = await rig.page();
  await cowpens(page, { americans: "human" });
  const britishBelow = async (): Promise<boolean> =>
    height(await pieces(page, /, British /)) > height(await pieces(page, ENEMY));
  expect(await britishBelow()).toBe(true);
  while (await britishBelow()) await pass(page);
  expect(await bar(page).innerText()).toMatch(/^Americans/);
  await page.reload();
  await settle(page);
  expect(await britishBelow()).toBe(false);
});

test("free deployment sets a stand down before the first turn", async () => {
  const page = await rig.page();
  await cowpens(page, { switches: ["Free deployment"] });
  await settle(page);
  await page.locator(".zone.deployment").first().waitFor();
  const stand = await foremost(page);
  const start = await place(page, stand);
  const zone = await page
    .locator(".zone.deployment")
    .evaluateAll((zones) =>
      zones
        .map((one) => one.getBoundingClientRect())
        .map(({ left, bottom }) => ({ x: left + 60, y: bottom - 40 })),
    );
  await drag(page, stand, zone.toSorted((a, b) => b.y - a.y)[0] ?? stand);
  const deployed = await place(page, stand);
  expect(deployed).not.toBe(start);
  await finish(page);
  expect(await page.locator(".clock").innerText()).toContain("Turn 1");
  expect(await place(page, stand)).toBe(deployed);
});

test("an option switched at set-up is in force at the table", async () => {
  const page = await rig.page();
  await page.goto("/");
  await page.getByRole("article", { name: "Cowpens" }).getByRole("link", { name: "Set up" }).click();
  const option = page
    .locator(".option")
    .filter({ has: page.getByRole("switch", { checked: false }) })
    .first();
  const title = await option.locator(".switch").innerText();
  await cowpens(page, { switches: [title] });
  await button(page, "Rules").click();
  await page.getByRole("searchbox").fill(title);
  const rule = page.getByRole("article").filter({ has: page.getByRole("heading", { name: title }) });
  expect(await rule.innerText()).toContain("option, on");
});

test("the player's own dice are asked for, checked and used", async () => {
  const page = await rig.page();
  await cowpens(page, { switches: ["I roll my own dice"] });
  while ((await settle(page)) === "dice") await finish(page);
  await closeIn(page);
  while ((await settle(page)) === "dice") await finish(page);
  await button(page, "Fire all").click();
  expect(await settle(page)).toBe("dice");
  const many = Number(/\d+/.exec(await page.getByRole("heading", { name: /^Roll/ }).innerText()));
  await page.getByLabel("Your dice").fill("7");
  expect(await button(page, "Use these dice").isDisabled()).toBe(true);
  await page.getByLabel("Your dice").fill("1 ".repeat(many));
  await page.keyboard.press("Enter");
  while ((await settle(page)) === "dice") await finish(page);
  const rolls = await dispatches(page).locator(".dice").allTextContents();
  expect(rolls).toContain("1".repeat(many));
});

test("an override moves an enemy, removes it and brings it back, and a replay shows it as it was", async () => {
  const page = await rig.page();
  await cowpens(page);
  await reach(page, "Movement");
  const enemy = nearest(await foremost(page), await pieces(page, /Americans infantry, strength [2-9]/));
  const start = await place(page, enemy);
  await button(page, "Override the rules").click();
  await drag(page, enemy, { x: enemy.x, y: enemy.y + 45 });
  expect(await place(page, enemy)).not.toBe(start);
  await page.getByRole("spinbutton", { name: /strength/i }).fill("0");
  await button(page, "Override").click();
  await piece(page, enemy).waitFor({ state: "detached" });
  await settle(page);
  await expect.poll(() => page.getByRole("spinbutton", { name: /strength/i }).inputValue()).toBe("0");
  await page.getByRole("spinbutton", { name: /strength/i }).fill("1");
  await button(page, "Override").click();
  await expect.poll(() => piece(page, enemy).getAttribute("aria-label")).toContain("strength 1 of");
  expect(await dispatches(page).locator(".override").count()).toBe(3);

  await button(page, "Replay").click();
  await page.getByRole("slider").fill("1");
  await expect.poll(() => place(page, enemy)).toBe(start);
});

test("commands handed to the computer are led by it, and can be taken back", async () => {
  const page = await rig.page();
  await cowpens(page);
  await reach(page, "Movement");
  const stand = await foremost(page);
  await button(page, "Roster").click();
  const command = page
    .getByRole("dialog")
    .getByRole("region")
    .filter({ hasText: stand.name.replace(/^\d+ |,.*/g, "") });
  await command.getByRole("switch").click();
  await expect.poll(() => command.getByRole("switch").getAttribute("aria-checked")).toBe("true");
  await page.keyboard.press("Escape");
  await settle(page);
  expect(await piece(page, stand).getAttribute("class")).not.toContain("movable");
  await button(page, "Roster").click();
  await command.getByRole("switch").click();
  await expect.poll(() => command.getByRole("switch").getAttribute("aria-checked")).toBe("false");
});

test("a routine question is given a standing answer, which can be withdrawn", async () => {
  const page = await rig.page();
  await cowpens(page);
  const stand = await foremost(page);
  await drag(page, stand, nearest(stand, await pieces(page, ENEMY)));
  while ((await settle(page)) !== "answer") await pass(page);
  await button(page, /^Always(:| answer)/)
    .first()
    .click();
  await page.getByText("Standing answers (1)").click();
  await page.locator(".standing select").selectOption("Ask me again");
  await page.locator(".standing").waitFor({ state: "detached" });
});

test("a game outlives its server, and is resumed from the start page of another browser", async () => {
  const page = await rig.page();
  const { stand, start, moved } = await firstMove(page);
  await rig.stop();
  await page.getByText("The connection to Linstock is lost").waitFor();
  await rig.start();
  await page.getByText("The connection to Linstock is lost").waitFor({ state: "detached" });

  const other = await rig.page();
  await other.goto("/");
  await other.locator(`a[href="${new URL(page.url()).pathname}"]`, { hasText: "Resume" }).click();
  await button(other, "To the table").click();
  expect(await place(other, stand)).toBe(moved);
  await button(other, "Undo").click();
  await expect.poll(() => place(page, stand)).toBe(start);
});

test("a game is exported, deleted and imported", async () => {
  const page = await rig.page();
  const { stand, moved } = await firstMove(page);

  const address = new URL(page.url()).pathname;
  await page.getByRole("link", { name: "Battles" }).click();
  const game = page.getByRole("listitem").filter({ has: page.locator(`a[href="${address}"]`) });
  const [download] = await Promise.all([page.waitForEvent("download"), game.getByText("Export").click()]);
  const save = await download.path();
  await game.getByText("Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await game.waitFor({ state: "detached" });
  await page.getByLabel("Import a saved game").setInputFiles(save);
  await bar(page).waitFor();
  await expect.poll(() => place(page, stand)).toBe(moved);
});

test("a broken scenario file is refused with its place, and a battle is one click away", async () => {
  const page = await rig.page();
  await page.goto("/");
  const broken = {
    name: "broken.toml",
    mimeType: "text/plain",
    buffer: Buffer.from('title = "A"\nturns = = 3\n'),
  };
  await page.getByLabel("Open a scenario file").setInputFiles(broken);
  expect(await page.getByRole("alert").innerText()).toMatch(/(:|line )2\b/);
  await page
    .getByRole("article", { name: "Cowpens" })
    .getByRole("button", { name: "Lead the Americans" })
    .click();
  await page.getByRole("heading", { name: "You lead the Americans" }).waitFor();

  // The British move first, and their turn is played back once the primer is closed.
  await button(page, "To the table").click();
  await bar(page).getByText("Watching: British").waitFor();
  await settle(page);
  expect(await dispatches(page).innerText()).toContain("Turn 1, British");
});
