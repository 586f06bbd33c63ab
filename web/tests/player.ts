// What a person does at the table, going only by what the page shows.

import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";

export type Spot = { x: number; y: number };
export type Seen = Spot & { unit: string; name: string };

export const button = (page: Page, name: string | RegExp): Locator =>
  page.getByRole("button", { name, exact: true });

export const bar = (page: Page): Locator => page.getByRole("region", { name: "Your orders" });
export const dispatches = (page: Page): Locator => page.getByRole("region", { name: "Dispatches" });
export const curtain = (page: Page): Locator => page.getByRole("dialog", { name: /^Over to/ });
export const prompt = (page: Page): Promise<string> => bar(page).getByRole("status").innerText();
export const clock = (page: Page): Promise<string> => page.locator(".masthead").innerText();
export const phase = (page: Page): Promise<string> => page.locator(".phases [aria-current]").innerText();
export const piece = (page: Page, { unit }: Seen): Locator => page.locator(`.piece[data-unit="${unit}"]`);
export const apart = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Where a piece is on the map, whatever has been panned. */
export const place = (page: Page, one: Seen): Promise<string | null> =>
  piece(page, one).getAttribute("transform");

type Terms = { british?: string; americans?: string; switches?: string[] };

/** From the set-up page to the table, or to the hand-over screen. */
export async function setUp(
  page: Page,
  battle: string,
  players: string[],
  switches: (string | RegExp)[] = [],
) {
  await page.goto(`/set-up/${battle}`);
  for (const [side, player] of players.entries())
    await page.getByRole("combobox").nth(side).selectOption(player);
  for (const name of switches) await page.getByRole("switch", { name }).check();
  await button(page, "Begin the battle").click();
  await page.locator("dialog[open]").waitFor();
  if (!(await curtain(page).count())) await button(page, "To the table").click();
  await settle(page);
}

/** The Americans only stand and fire, unless told otherwise. */
export const cowpens = (page: Page, { british = "human", americans = "hold", switches = [] }: Terms = {}) =>
  setUp(page, "cowpens", [british, americans], switches);

export type Wanted = "orders" | "answer" | "dice" | "hand-over" | "over";

/** What the table wants now. It is run in the page. */
export function look(): Wanted | "watching" | false {
  const strip = document.querySelector('.bar[aria-busy="false"]')?.textContent ?? "";
  const question = document.querySelector("form.question")?.textContent ?? "";
  if (document.querySelector("dialog.curtain")) return "hand-over";
  if (!strip) return false;
  if (strip.startsWith("Watching")) return "watching";
  if (strip.includes("Read the report")) return "over";
  if (question.includes("Use these dice")) return "dice";
  return /Suggest|Back to the game/.test(strip) && (question ? "answer" : "orders");
}

/** Waits until something is wanted of the player, skipping any playback. */
export async function settle(page: Page): Promise<Wanted> {
  for (;;) {
    const wanted = await (await page.waitForFunction(look)).jsonValue();
    if (wanted && wanted !== "watching") return wanted;
    await page.keyboard.press("Escape");
  }
}

/** The pieces whose accessible names match, with their centres on the screen. */
export async function pieces(page: Page, names: RegExp): Promise<Seen[]> {
  const all = await page.locator(".piece").evaluateAll((elements) =>
    elements.map((element) => {
      const { x, y, width, height } = (element.querySelector(".halo") ?? element).getBoundingClientRect();
      const [unit, name] = ["data-unit", "aria-label"].map((key) => element.getAttribute(key) ?? "");
      return { unit, name, x: x + width / 2, y: y + height / 2 } as Seen;
    }),
  );
  return all.filter(({ name }) => names.test(name));
}

/** The one piece whose name matches. */
export async function find(page: Page, name: RegExp): Promise<Seen> {
  const [one] = await pieces(page, name);
  if (!one) throw new Error(`no piece on the table matches ${name}`);
  return one;
}

export const ENEMY = /Americans (?!commander)/;

export function nearest(to: Spot, among: Seen[]): Seen {
  const [best] = among.toSorted((a, b) => apart(a, to) - apart(b, to));
  if (!best) throw new Error("no such piece is on the table");
  return best;
}

/** A British battalion of the front line: the one nearest to the enemy. */
export async function foremost(page: Page): Promise<Seen> {
  const [own, enemy] = await Promise.all([pieces(page, /British infantry/), pieces(page, ENEMY)]);
  const gap = (one: Seen): number => apart(one, nearest(one, enemy));
  const [best] = own.toSorted((a, b) => gap(a) - gap(b));
  if (!best) throw new Error("the British have no infantry");
  return best;
}

/** Drags without letting go, until the preview of that last position has come. */
export async function carry(page: Page, from: Spot, to: Spot): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.locator('.bar [aria-busy="false"]', { hasText: "Esc puts it back" }).waitFor();
}

export async function letGo(page: Page): Promise<void> {
  await page.mouse.up();
  await bar(page).getByText("Esc puts it back").waitFor({ state: "detached" });
  await settle(page);
}

export async function drag(page: Page, from: Spot, to: Spot): Promise<void> {
  await carry(page, from, to);
  await letGo(page);
}

/** Clicks a piece, unless it is selected already. */
export async function select(page: Page, one: Seen): Promise<void> {
  if ((await piece(page, one).getAttribute("aria-pressed")) !== "true") await page.mouse.click(one.x, one.y);
  await piece(page, one).and(page.locator('[aria-pressed="true"]')).waitFor();
}

export const toward = (from: Spot, to: Spot, share: number): Spot => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** Marches the foremost battalion into musket range, and ends the movement. */
export async function closeIn(page: Page): Promise<void> {
  await reach(page, "Movement");
  const stand = await foremost(page);
  await drag(page, stand, { x: stand.x, y: toward(stand, nearest(stand, await pieces(page, ENEMY)), 0.7).y });
  await finish(page);
}

/** Presses the button that ends the decision, and stands by it if warned. */
export async function end(page: Page, by: "pointer" | "key"): Promise<void> {
  const press = (one: Locator): Promise<void> => (by === "key" ? one.press("Enter") : one.click());
  await press(bar(page).locator(".buttons > button").last());
  const warning = page.locator("dialog", { has: button(page, "Not yet") });
  if (await warning.count()) await press(warning.locator(".primary"));
}

/** Ends the decision, and waits for the next. */
export async function finish(page: Page, by: "pointer" | "key" = "pointer"): Promise<Wanted> {
  await end(page, by);
  return settle(page);
}

/** Takes the usual answer to a form, or ends a phase with nothing done. */
export async function pass(page: Page): Promise<Wanted> {
  expect(["orders", "answer"]).toContain(await settle(page));
  return finish(page);
}

/** Passes until the player has orders to give in this phase. */
export async function reach(page: Page, wanted: string): Promise<void> {
  while ((await settle(page)) !== "orders" || (await phase(page)) !== wanted) await pass(page);
}

/** Each piece that matches and has yet to act when its turn comes, for as long as the phase or card lasts. */
export async function* yetToAct(page: Page, names: RegExp, answer = finish): AsyncGenerator<Seen> {
  const began = await clock(page);
  for (const { unit, name } of await pieces(page, names)) {
    if (!name.includes("yet to act")) continue;
    while ((await settle(page)) === "answer") await answer(page);
    if ((await settle(page)) !== "orders" || (await clock(page)) !== began) return;
    await button(page, "Show the whole table").click();
    const stand = (await pieces(page, /yet to act/)).find((one) => one.unit === unit);
    if (stand) yield stand;
  }
}

/** Clicks something that gives an order, and waits until the game has taken it. */
export async function give(page: Page, click: () => Promise<void>): Promise<Wanted> {
  await Promise.all([page.waitForResponse(/\/actions$/), click()]);
  return settle(page);
}

/** Selects a piece and presses one of its orders in the panel. */
export async function order(page: Page, one: Seen, label: string | RegExp): Promise<Wanted> {
  await select(page, one);
  return give(page, () => button(page, label).click());
}

/** Points at a target of the selected piece, waits for the odds and clicks; then picks, if there is a choice. */
export async function shoot(page: Page, target: Spot, pick = /^Fire/): Promise<Wanted> {
  const offers = page.getByRole("region", { name: "Orders against it" });
  await page.mouse.move(target.x, target.y);
  await page.locator(".odds, .offers").getByText(/\d%/).first().waitFor();
  if (!(await offers.count())) return give(page, () => page.mouse.click(target.x, target.y));
  await page.mouse.click(target.x, target.y);
  return give(page, () => button(page, pick).and(offers.getByRole("button")).first().click());
}

/** Sits down behind the hand-over screen. */
export async function sit(page: Page): Promise<Wanted> {
  await button(page, /^I lead the/).click();
  await page.locator(".bar").waitFor();
  return settle(page);
}

/** Types a handful of dice, each showing its highest face. */
export async function rollHigh(page: Page): Promise<Wanted> {
  const send = button(page, "Use these dice");
  const high = page.locator(".faces button").last();
  // A single die needs only a tap.
  if (await page.getByRole("heading", { name: /^Roll 1 / }).count()) return give(page, () => high.click());
  while (await send.isDisabled()) await high.click();
  return give(page, () => send.click());
}

/** Does no more than is needed to reach the verdict, and gives the text of the report. */
export async function playOut(page: Page): Promise<string> {
  // A new button shuns the pointer for a moment, so the key is quicker.
  const skim = (): Promise<Wanted> => finish(page, "key");
  const steps = { orders: skim, answer: skim, dice: rollHigh, "hand-over": sit };
  for (let wanted = await settle(page); wanted !== "over"; ) wanted = await steps[wanted](page);
  const report = page.getByRole("dialog", { name: /^(Victory to the|A drawn battle)/ });
  await report.getByText("of their strength lost").first().waitFor();
  return report.innerText();
}
