// A club night: six players on their phones round a real table, and an umpire with a laptop.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { breadth, saved } from "./browser";
import { chat, company, heading, invitations, linkFor, openChat, say, takeSeat } from "./guests";
import { asking, entry, journal, make, reach, ready, strength, tap, wanted } from "./operator";
import { button } from "./player";
import { PHONE, Rig } from "./rig";

const rig = new Rig(["--lan"]);
const TARGET = "Brandon's militia";

/** Ben has the British foot and Dee the militia, so that the first volley is theirs. */
async function gather(umpire: Page) {
  await umpire.goto(`/umpire/cowpens#host=${rig.hostKey}`);
  await umpire.getByRole("switch", { name: "The players join on their phones" }).check();
  for (const name of ["British", "Americans"])
    await umpire.getByRole("combobox", { name, exact: true }).selectOption("3 players");
  await button(umpire, "Begin umpiring").click();
  const codes = invitations(umpire).getByRole("img", { name: /^QR code/ });
  await expect.poll(() => codes.count()).toBe(6);
  const come = async (role: string, name: string): Promise<Page> =>
    takeSeat(await rig.page(PHONE), await linkFor(umpire, role), name);
  const players = {
    anne: await come("British 1", "Anne"),
    ben: await come("British 2", "Ben"),
    cy: await come("British 3", "Cy"),
    dee: await come("Americans 1", "Dee"),
    ed: await come("Americans 2", "Ed"),
    flo: await come("Americans 3", "Flo"),
  };
  await expect.poll(() => codes.count()).toBe(0);
  const watcher = await rig.page();
  await watcher.goto(await linkFor(umpire, "Spectators"));
  await button(umpire, "Done").click();
  await expect.poll(() => company(umpire).innerText()).toMatch(/Anne.*Ben.*Cy.*Dee.*Ed.*Flo.*1 watching/s);
  return { ...players, watcher };
}

async function throwDice(page: Page, dice: string): Promise<void> {
  await expect.poll(() => ready(page)).toBe("dice");
  await make(page, async () => {
    for (const face of dice) await asking(page).getByRole("button", { name: face, exact: true }).click();
  });
}

/** The reply to his order is lost, and the order is not left on his line to be entered again. */
async function fireOverABadLine(page: Page): Promise<void> {
  await page.route(
    /\/umpire\?/,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  for (const name of [/^1(?!\d)/, /^fire/, /Brandon/, "7", "Enter"]) await tap(page, name);
  await expect.poll(() => wanted(page)).not.toMatch(/Pick a stand/);
  expect(await entry(page).inputValue()).toBe("");
}

test("six players enter their own dice, a slip is mended, the power fails, and there is a verdict", async () => {
  const umpire = await rig.page({ viewport: { width: 1366, height: 768 } });
  const { watcher, ...players } = await gather(umpire);
  const { ben, dee, flo } = players;
  const troops = dee.getByRole("region", { name: "Your troops" }).getByRole("heading", { level: 3 });
  expect(await troops.allTextContents()).toEqual(["Morgan's army", "Pickens's militia"]);

  await reach(umpire, /^British: Pick a stand/);
  await expect.poll(() => wanted(ben)).toMatch(/^British: Pick a stand/);
  await expect.poll(() => wanted(dee)).toBe("Waiting for Anne, Ben and Cy.");
  expect(await entry(dee).count()).toBe(0);
  expect(await ben.title()).toContain("Your turn");
  await fireOverABadLine(ben);
  await reach(umpire, /^British: Roll/);
  await throwDice(ben, "6661");

  // Dee has typed half of her reply when the laptop dies.
  await expect.poll(() => ready(dee)).toBe("dice");
  for (const face of "11") await tap(dee, face);
  await rig.stop("SIGKILL");
  const lost = dee.getByText("The connection to Linstock is lost");
  await lost.waitFor();
  await rig.start();
  await umpire.goto("/");
  await umpire.getByRole("link", { name: "Resume" }).click();
  expect(await wanted(umpire)).toMatch(/^Americans: Roll 4 dice/);
  await lost.waitFor({ state: "detached" });
  await throwDice(dee, "11");
  for (const page of [umpire, watcher, dee]) await expect.poll(() => strength(page, TARGET)).toBe(1);

  // Ben had only two sixes.
  await journal(umpire)
    .getByRole("button", { name: /6 6 6 1/ })
    .click();
  await umpire.getByText("Mending an earlier entry").waitFor();
  await throwDice(umpire, "6611");
  for (const page of [umpire, watcher, dee]) await expect.poll(() => strength(page, TARGET)).toBe(2);
  expect(await asking(watcher).locator("input, .actions button, .pad").count()).toBe(0);
  expect(await breadth(ben)).toBe(390);

  await say(umpire, "Last orders");
  await openChat(flo);
  await expect.poll(() => chat(flo).innerText()).toContain("Umpire: Last orders");
  await button(umpire, "Close the chat").click();

  const judge = async (): Promise<void> => {
    await make(umpire, () => button(umpire, "Verdict").click());
    await make(umpire, () => button(umpire, "None").click());
  };
  await judge();
  await button(umpire, "Take it back, and play on").click();
  await expect.poll(() => wanted(umpire)).toMatch(/^British: Pick a stand/);
  await judge();
  for (const page of [umpire, ...Object.values(players)]) await heading(page, "Victory to the Americans");
  expect((await saved(umpire.getByText("Export the survivors"))).text).toMatch(/Brandon's militia.*men = 80/);
});
