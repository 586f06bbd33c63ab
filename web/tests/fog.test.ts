import { expect, test } from "vitest";
import { button, find, pieces, playOut, select, setUp } from "./player";
import { Rig } from "./rig";

const rig = new Rig();

test("Guilford is fought in the fog, which lifts at the end", async () => {
  const page = await rig.page();
  await setUp(page, "guilford", ["human", "regular"], [/Hidden strengths/, /Unseen units/]);

  // Lawson is deep in the woods.
  const shown = await pieces(page, /Americans (?!commander)/);
  expect(shown.length).toBeGreaterThan(0);
  expect(shown.every(({ name }) => name.includes("strength unknown"))).toBe(true);
  expect(await pieces(page, /^Lawson,/)).toEqual([]);
  expect(await pieces(page, /British .*strength unknown/)).toEqual([]);

  await select(page, await find(page, /Americans infantry/));
  expect(await page.locator(".unit .facts").first().innerText()).toMatch(/Strength \? of \d/);
  await button(page, "Roster").click();
  await page.getByText("not in sight").first().waitFor();
  await page.keyboard.press("Escape");

  await playOut(page);
  expect(await pieces(page, /strength unknown/)).toEqual([]);
  expect(await pieces(page, /^Lawson,/)).toHaveLength(1);
});
