// Every page and dialog under axe-core, at a laptop's size and a phone's; and a turn with no pointer.

import axe from "axe-core";
import type { Frame, Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { turnTo } from "./designer";
import { linkFor, openChat, toTheTable } from "./guests";
import { make, ready } from "./operator";
import {
  button,
  clock,
  closeIn,
  cowpens,
  curtain,
  dispatches,
  find,
  finish,
  give,
  pass,
  phase,
  pieces,
  playOut,
  select,
  settle,
  setUp,
} from "./player";
import { LAPTOP, PHONE, Rig } from "./rig";

// Only with `--lan` are there guests.
const rig = new Rig(["--lan"]);

/** The serious and critical faults of the dialog on top, or else of the whole page. */
async function faults(frame: Frame): Promise<string[]> {
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe.source);
  return frame.evaluate(async () => {
    const checker = (window as unknown as { axe: typeof axe }).axe;
    const top = [...document.querySelectorAll("dialog[open]")].at(-1);
    const { violations } = await checker.run(top ?? document, {
      resultTypes: ["violations"],
      preload: false,
      iframes: false,
    });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes
          .slice(0, 3)
          .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary?.slice(0, 230)}`),
      );
  });
}

/** Checks what is on the screen, once `sign` of it shows. */
async function check(page: Page, name: string, sign: Locator): Promise<void> {
  await sign.first().waitFor();
  for (const { viewport } of [PHONE, LAPTOP]) {
    await page.setViewportSize(viewport);
    expect.soft(await faults(page.mainFrame()), `${name}, ${viewport.width} wide`).toEqual([]);
  }
}

const dialog = (page: Page): Locator => page.locator("dialog[open]");

/** Opens a dialog by its button, checks it and closes it. */
async function checkDialog(page: Page, opener: string | RegExp): Promise<void> {
  const depth = await dialog(page).count();
  await button(page, opener).first().click();
  await check(page, `${opener}`, dialog(page).nth(depth));
  await page.keyboard.press("Escape");
}

async function asHost(): Promise<Page> {
  const page = await rig.page({ ...LAPTOP, reducedMotion: "reduce" });
  await page.goto(`/#host=${rig.hostKey}`);
  await page.locator(".battle").first().waitFor();
  return page;
}

test("the start page and a solo game have no serious fault", async () => {
  const page = await asHost();
  await button(page, "Play the guided battle").click();
  await settle(page);
  await select(page, await find(page, /33rd/));
  await page.keyboard.press("t");
  await check(page, "a charge in hand", page.locator(".odds"));
  await give(page, () => page.keyboard.press("Enter"));
  for (const leaf of ["Briefing", "Rules", "Help", "Settings"]) await checkDialog(page, leaf);
  await button(page, "Roster").click();
  await check(page, "Roster", dialog(page));
  await checkDialog(page, /^Hand the whole army/);
  await page.keyboard.press("Escape");
  await button(page, "Suggest").click();
  await check(page, "a suggestion", page.getByRole("region", { name: "Suggestion" }));
  await button(page, "Dismiss").click();
  await button(page, "Override the rules").click();
  await select(page, await find(page, /71st/));
  await check(page, "an override", button(page, "Override"));
  await button(page, "Back to the game").click();
  await playOut(page);
  await check(page, "the report", dialog(page));
  await page.keyboard.press("Escape");
  await button(page, "why?").first().click();
  await check(page, "the dispatches", page.locator(".working"));
  await dispatches(page).locator(".rule-chip").first().click();
  await check(page, "a rule", dialog(page));
  await page.keyboard.press("Escape");
  await button(page, "Replay").click();
  await check(page, "a replay", button(page, "Step on"));
  await checkDialog(page, "Rewind to here");
  await page.getByRole("link", { name: "Battles" }).click();
  await check(page, "the start page", button(page, "Delete"));
  await checkDialog(page, "Delete");
});

test("setting up, hot seat, cards and typed dice have no serious fault", async () => {
  const page = await asHost();
  await page.goto("/set-up/brawners-farm");
  await page.getByRole("combobox").nth(1).selectOption("human");
  await page.getByRole("switch", { name: /^Free deployment/ }).check();
  await check(page, "the set-up page", button(page, "Begin the battle"));
  await checkDialog(page, "Print the pack");
  await button(page, "Begin the battle").click();
  await toTheTable(page);
  await check(page, "deploying", button(page, "Ready"));
  for (const _ of ["Federals", "Confederates"]) await pass(page);
  await check(page, "a card", page.locator(".piece"));

  await cowpens(page, { switches: ["I roll my own dice"] });
  while ((await settle(page)) === "dice") await finish(page);
  await closeIn(page);
  if ((await settle(page)) !== "dice") await button(page, "Fire all").click();
  await check(page, "typed dice", button(page, "Use these dice"));

  await setUp(page, "on-war-equal", ["human", "human"], ["The first side has the patrols"]);
  await check(page, "the hand-over", curtain(page));
  await button(page, /^I lead the/).click();
  await toTheTable(page);
  await button(page, "Settings").click();
  await checkDialog(page, "Export");
});

test("a game among friends has no serious fault", async () => {
  const [page, guest] = [await asHost(), await rig.page(LAPTOP)];
  await page.goto("/friends/waxhaws");
  await button(page, "Begin, and invite your friends").click();
  await button(page, /QR code/)
    .first()
    .click();
  await check(page, "the invitations", dialog(page));
  await checkDialog(page, /^Lost link/);
  const [link, watching] = [await linkFor(page, "Americans"), await linkFor(page, "Spectators")];
  await guest.goto(link);
  await check(guest, "a welcome", button(guest, "Take my seat"));
  await button(guest, "Take my seat").click();
  await toTheTable(guest);
  await openChat(guest);
  await check(guest, "the chat", button(guest, "Send"));
  await checkDialog(guest, "My name and link");
  await guest.goto(watching);
  await check(guest, "somebody else's link", button(guest, "Keep my own place"));
  await guest.goto("/");
  await check(guest, "a guest's start page", button(guest, "Forget"));
  await guest.goto("/game/none");
  await check(guest, "a game that is not there", guest.getByRole("alert"));
});

test("the umpire's pages have no serious fault", async () => {
  const page = await asHost();
  await page.goto("/umpire/waxhaws");
  await check(page, "the muster", button(page, "Begin umpiring"));
  await button(page, "Begin umpiring").click();
  await ready(page);
  await page.locator(".roster-row summary").first().click();
  await check(page, "the desk", button(page, "Overrule…"));
  for (const leaf of ["Overrule…", "Help"]) await checkDialog(page, leaf);
  await make(page, () => button(page, "Verdict").click());
  if (await button(page, "None").count()) await button(page, "None").click();
  await check(page, "the umpire's verdict", page.getByText("of their strength lost"));
});

test("the designer's pages have no serious fault", async () => {
  const page = await asHost();
  await page.goto("/design");
  await button(page, "Waxhaws").click();
  await page.getByText("Ready to play").waitFor();
  for (const name of await page.getByRole("tab").allInnerTexts()) {
    await turnTo(page, name);
    await check(page, `the editor's ${name}`, page.getByRole("tabpanel", { name }));
  }
  await turnTo(page, "Rules");
  await checkDialog(page, /^Read the rules/);
  await turnTo(page, "Armies");
  for (const leaf of ["Add a unit", "Add from a spreadsheet…"]) await checkDialog(page, leaf);
  await page.goto("/design");
  await page.getByLabel("Or paste or type it").fill("side,unit,type,men\nBritish,33rd Foot,infantry,c. 300");
  await button(page, "Read it").click();
  await check(page, "an order of battle", button(page, "Take these units"));
  await checkDialog(page, "Take these units");
  await page.goto("/new/ga-pa");
  await check(page, "raising an army", button(page, "Next"));
});

test("the rules, the odds and the lab have no serious fault", async () => {
  const page = await asHost();
  await page.goto("/rules/volley-bayonet");
  await page.getByRole("searchbox").fill("vb.fire");
  await check(page, "the rules", page.locator(".rule"));
  await page.goto("/odds/volley-bayonet");
  await check(page, "the odds", page.getByText(/\d%/));
  await page.goto("/set-up/waxhaws");
  await button(page, "Play-test it").click();
  await page.getByRole("combobox", { name: "Battles" }).selectOption("50");
  await check(page, "the lab", button(page, "Fight the battles"));
  await button(page, "Fight the battles").click();
  await check(page, "a study", page.frameLocator("iframe").locator(".headline"));
});

test("a whole turn is played by keyboard alone", async () => {
  const page = await asHost();
  const keys = async (...names: string[]): Promise<void> => {
    for (const name of names) await page.keyboard.press(name);
  };
  /** Tabs until a button has the focus. */
  const tabTo = async (name: string | RegExp): Promise<void> => {
    const focused = button(page, name).and(page.locator(":focus"));
    for (let tabs = 0; !(await focused.count()); tabs++) {
      expect(tabs, `tabs to reach ${name}`).toBeLessThan(80);
      await keys("Tab");
    }
  };
  const confirm = async (): Promise<void> => {
    await page.locator('.wanted[aria-busy="false"]', { hasText: /Confirm|\?/ }).waitFor();
    await give(page, () => keys("Enter"));
  };
  await tabTo("Play the guided battle");
  await keys("Enter");
  await settle(page);

  const start = await pieces(page, /British/);
  await keys("n", "t");
  await confirm();
  await keys("a", ...Array(5).fill("ArrowUp"));
  await confirm();
  const moved = await pieces(page, /British/);
  expect(moved.filter(({ y }, nth) => y < (start[nth]?.y ?? 0) - 40)).toHaveLength(5);

  let shots = 0;
  while (!(await clock(page)).includes("Turn 2")) {
    if (
      (await phase(page)) === "Combat" &&
      (await settle(page)) === "orders" &&
      (await pieces(page, /yet to act/)).length
    ) {
      await keys("n", "t");
      await confirm();
      shots++;
    } else {
      await tabTo(await page.locator(".bar .ending").innerText());
      await give(page, () => keys("Enter"));
    }
  }
  expect(shots).toBeGreaterThan(0);
  expect(await dispatches(page).innerText()).toMatch(/Foot fires on/);
});
