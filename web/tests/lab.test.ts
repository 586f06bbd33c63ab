// The play-test lab, and the veteran at the table.

import type { FrameLocator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, cowpens, dispatches, finish, reach, settle } from "./player";
import { Rig } from "./rig";

const rig = new Rig();

const report = (page: Page): FrameLocator => page.frameLocator("iframe");
const headline = (page: Page): Promise<string> => report(page).locator(".headline").innerText();

test("a study is run, and one of its battles is watched to the same end", async () => {
  const page = await rig.page();
  await page.goto("/set-up/waxhaws");
  await button(page, "Play-test it").click();
  await page.getByRole("combobox", { name: "Battles" }).selectOption("50");
  await button(page, "Fight the battles").click();
  expect(await headline(page)).toMatch(/in 50 battles, the \w+ won \d+/);
  const text = await report(page).locator("main").innerText();
  for (const part of [
    "95% INTERVAL",
    "the British by regular",
    "The real battle was a victory for the British",
  ])
    expect(text).toContain(part);
  expect(await report(page).locator(".blot").count()).toBeGreaterThan(10);

  await page.getByRole("combobox", { name: "Which battles" }).selectOption("Wins for the Americans");
  const row = page
    .getByRole("listitem")
    .filter({ hasText: /^Battle \d+/ })
    .first();
  const [, turn] = /Won by the Americans in turn (\d)/.exec(await row.innerText()) ?? [];
  await row.getByRole("button").click();
  await button(page, "Step on").click();
  await button(page, "To the report").click();
  await page.getByRole("dialog", { name: "Victory to the Americans" }).waitFor();
  expect(await page.locator(".masthead").innerText()).toMatch(new RegExp(`Turn ${turn}`, "i"));
});

test("a house rule is compared in one click, and an unchanged draft shows no difference", async () => {
  const page = await rig.page();
  await page.goto("/rules/volley-bayonet");
  await page.getByRole("searchbox").fill("vb.fire.ranges");
  await page.getByRole("textbox", { name: "muskets-hit" }).fill("2");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Scenario to compare at" }).selectOption("waxhaws");
  await button(page, "Compare with Linstock's numbers").click();
  // The Americans have nearly all the muskets there.
  const losses = report(page).locator(".difference tr", { hasText: "Losses of the British" });
  expect(await losses.innerText()).toMatch(/\+[\d.]+ points \(\+.*\) clear$/);
  expect(await report(page).locator("main").innerText()).toContain("muskets-hit: 6 → 2");

  await page.goto("/set-up/waxhaws");
  await button(page, "open it in the editor").click();
  await button(page, "Compare with the original").click();
  expect(await headline(page)).toContain("No clear difference: every battle ended exactly as it did");
});

test("a study that is stopped reports the battles that were fought", async () => {
  const page = await rig.page();
  await page.goto("/lab");
  await page.getByRole("combobox", { name: "Battles" }).selectOption("10000");
  await button(page, "Fight the battles").click();
  await page.getByText(/^[1-9]\d* of 10000 battles fought/).waitFor();
  await button(page, "Stop, and see the results so far").click();
  await report(page).getByText("The study was stopped early").waitFor();
});

test("the veteran suggests with his reasons, and keeps them from his enemy", async () => {
  const page = await rig.page();
  await cowpens(page, { americans: "veteran" });
  await reach(page, "Movement");
  await button(page, "Suggest").click();
  await page
    .getByRole("region", { name: "Suggestion" })
    .getByText(/ will /)
    .first()
    .waitFor();
  await button(page, "Dismiss").click();
  while (!/Turn 2/i.test(await page.locator(".masthead").innerText())) await finish(page);
  await settle(page);
  expect(await dispatches(page).innerText()).not.toMatch(/ will (hold|stand|advance|attack|wait)/);
});
