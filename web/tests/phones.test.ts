// An umpired game whose players make their own entries.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { chat, company, linkFor, openChat, say, takeSeat } from "./guests";
import { asking, entry, journal, make, reach, ready, strength, wanted } from "./operator";
import { button } from "./player";
import { PHONE, Rig } from "./rig";

const rig = new Rig();

const tap = (page: Page, name: string | RegExp): Promise<void> =>
  asking(page).getByRole("button", { name, exact: true }).first().tap();

test("players enter a volley on their phones, while the umpire and a spectator follow", async () => {
  const umpire = await rig.page();
  await umpire.goto("/umpire/cowpens");
  await umpire.getByRole("switch", { name: "The players join on their phones" }).check();
  await umpire.getByRole("checkbox", { name: "Tarleton's horse" }).uncheck();
  await umpire.getByRole("combobox", { name: /^Americans/ }).selectOption("several");
  await button(umpire, "Begin umpiring").click();
  const anne = await takeSeat(await rig.page(PHONE), await linkFor(umpire, "British"), "Anne");
  const ben = await takeSeat(await rig.page(PHONE), await linkFor(umpire, "Americans 1"), "Ben");
  const watcher = await rig.page();
  await watcher.goto(await linkFor(umpire, "Spectators"));
  await button(umpire, "Done").click();
  await expect
    .poll(() => company(umpire).innerText())
    .toMatch(/Anne.*Ben.*Americans 2 not here.*1 watching/s);
  expect(
    await ben
      .getByRole("region", { name: "Your troops" })
      .getByRole("heading", { level: 3 })
      .allTextContents(),
  ).toEqual(["Morgan's army", "Pickens's militia", "Howard's line"]);

  await reach(umpire, /^British: Pick a stand/);
  await expect.poll(() => wanted(anne)).toMatch(/^British: Pick a stand/);
  expect([await ready(ben), await entry(ben).count()]).toEqual(["waiting", 0]);
  expect(await anne.title()).toContain("Your turn");

  // The reply to her order is lost, and the order is not left on her line to be entered again.
  await anne.route(
    /\/umpire\?/,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  for (const name of [/^1(?!\d)/, /^fire/, /Brandon/, "7", "Enter"]) await tap(anne, name);
  await expect.poll(() => wanted(anne)).not.toMatch(/Pick a stand/);
  expect(await entry(anne).inputValue()).toBe("");

  await reach(umpire, /^British: Roll/);
  await expect.poll(() => ready(anne)).toBe("dice");
  for (const face of ["6", "6", "1"]) await tap(anne, face);
  await make(anne, () => tap(anne, "1"));
  await expect.poll(() => wanted(umpire)).toMatch(/^Americans: Roll/);
  await expect.poll(() => ready(ben)).toBe("dice");
  while ((await ready(ben)) === "dice") await make(ben, () => tap(ben, "Roll them for me"));
  for (const page of [umpire, watcher])
    await journal(page)
      .getByText(/fires on/)
      .first()
      .waitFor();
  await expect
    .poll(() => strength(watcher, "Brandon's militia"))
    .toBe(await strength(ben, "Brandon's militia"));
  expect(await asking(watcher).locator("input, .actions button, .pad").count()).toBe(0);
  expect(await anne.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await say(umpire, "Tea is up");
  await openChat(ben);
  await expect.poll(() => chat(ben).innerText()).toContain("Umpire: Tea is up");
});
