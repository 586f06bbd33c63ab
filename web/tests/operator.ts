// Somebody at the umpire's keyboard.

import type { Locator, Page } from "playwright-core";
import { button } from "./player";

export const asking = (page: Page): Locator => page.getByRole("region", { name: "What is wanted" });
export const journal = (page: Page): Locator => page.getByRole("region", { name: "Journal" });
export const entry = (page: Page): Locator => page.getByRole("textbox", { name: "Entry" });
export const wanted = (page: Page): Promise<string> => asking(page).getByRole("status").innerText();
export const turn = (page: Page): Promise<string> => page.locator(".desk .clock").innerText();

export const tap = (page: Page, name: string | RegExp): Promise<void> =>
  asking(page).getByRole("button", { name, exact: true }).first().tap();

/** Waits for the reply to whatever was entered, and gives the kind of prompt. */
export const ready = (page: Page): Promise<string | null> =>
  page.locator('.asking[aria-busy="false"]').getAttribute("data-kind");

export async function begin(page: Page, scenario: string): Promise<void> {
  await page.goto(`/umpire/${scenario}`);
  await button(page, "Begin umpiring").click();
  await ready(page);
}

/** Does something that makes an entry, and waits for the next prompt. */
export async function make(page: Page, deed: () => Promise<void>): Promise<string | null> {
  await Promise.all([
    page.waitForResponse((reply) => reply.url().includes("/umpire?") && reply.request().method() === "POST"),
    deed(),
  ]);
  return ready(page);
}

/** Types each line wherever the keyboard's focus is. */
export async function enter(page: Page, ...lines: string[]): Promise<void> {
  for (const line of lines) await make(page, () => page.keyboard.type(`${line}\n`));
}

export async function strength(page: Page, name: string): Promise<number> {
  const row = page.locator(`.roster-row[aria-label="${name}"]`);
  return Number(/\d+/.exec((await row.locator("summary .pips").getAttribute("aria-label")) ?? "")?.[0]);
}

/** Types the whole of the roll that is asked for. The faces go round in turn, from `first`. */
export async function roll(page: Page, first: number): Promise<void> {
  const many = Number(/Roll (\d+)/.exec(await wanted(page))?.[1]);
  const faces = (await page.locator(".dice-pad button").allInnerTexts()).slice(0, -1);
  await enter(page, Array.from({ length: many }, (_, nth) => faces[(first + nth) % faces.length]).join(" "));
}

/** Gives no orders, accepts what is shown and types the dice, until `there`. */
export async function goOn(page: Page, there: () => Promise<boolean>): Promise<void> {
  for (let rolls = 0; !(await there()); ) {
    const kind = await ready(page);
    if (kind === "over") throw new Error("The battle ended too soon.");
    if (kind === "dice") await roll(page, rolls++);
    else await enter(page, kind === "orders" ? "done" : "");
  }
}

export const reach = (page: Page, prompt: RegExp): Promise<void> =>
  goOn(page, async () => prompt.test(await wanted(page)));
