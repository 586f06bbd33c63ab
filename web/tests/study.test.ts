// The rules page and the odds page. Four stationary dice that hit on 6 all miss 625 times in 1,296.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { saved } from "./browser";
import { button } from "./player";
import { Rig } from "./rig";

const rig = new Rig();

const row = (page: Page, outcome: string): Promise<string> =>
  page.locator(".bars tr", { hasText: outcome }).locator("td").innerText();

test("two situations are compared, and a table runs over the range", async () => {
  const page = await rig.page();
  await page.goto("/odds/volley-bayonet");
  await button(page, "Compare with another").click();
  await page.getByRole("region", { name: "Situation B" }).getByRole("switch", { name: "stationary" }).check();
  await expect.poll(() => row(page, "No effect")).toMatch(/A\s*69\.4%\s*B\s*48\.2%/);

  await page.getByRole("combobox", { name: "A table over" }).selectOption("range");
  const rows = page.getByRole("table", { name: "Odds by range" }).locator("tbody tr");
  await expect.poll(() => rows.nth(7).innerText()).toMatch(/^8″\s*69\.4%/);
  expect(await rows.nth(8).innerText()).toContain("reaches 8″");

  await button(page, "Firefight").click();
  await page.getByText(/^It lasts: [\d.]+ on average/).waitFor();
});

test("a changed number is saved by name, shared as a file, and obeyed by the odds and by a game", async () => {
  const page = await rig.page();
  await page.goto("/rules/volley-bayonet");
  await page.getByRole("searchbox").fill("vb.fire.ranges");
  const [rule, box] = [page.getByRole("article"), page.getByRole("textbox", { name: "muskets-hit" })];
  await box.fill("four");
  await box.press("Enter");
  expect(await rule.getByRole("alert").innerText()).toContain("`muskets-hit` cannot be");
  expect(await box.inputValue()).toBe("four");
  await box.fill("4");
  await box.press("Enter");
  await rule.getByText("yours").waitFor();

  await page.getByRole("textbox", { name: "Their name" }).fill("Friday night");
  await button(page, "Save").click();
  await button(page, "Saved").waitFor();
  expect((await saved(page.getByText("Download"))).text).toContain('["vb.fire.ranges"]\nmuskets-hit = 4\n');

  await page.getByRole("link", { name: "Odds" }).click();
  await expect.poll(() => row(page, "No effect")).toBe("25.0%");

  const friend = await rig.page();
  await friend.goto("/set-up/cowpens");
  await friend.getByRole("combobox", { name: "House rules" }).selectOption("Friday night");
  await friend.getByText("1 rule with numbers of your own").waitFor();
  const [setting] = await Promise.all([
    friend.waitForResponse(/\/setting$/),
    button(friend, "Begin the battle").click(),
  ]);
  expect(await setting.text()).toContain('"muskets-hit":4');
});
