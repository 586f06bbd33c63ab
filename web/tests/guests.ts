// Hosting a game for friends, and coming to one by its link.

import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { bar, button, end, look } from "./player";

export const invitations = (page: Page): Locator => page.getByRole("dialog", { name: "Invitations" });
export const chat = (page: Page): Locator => page.getByRole("complementary", { name: "Chat" });
export const company = (page: Page): Locator => page.getByRole("list", { name: "Players" }).first();
export const heading = (page: Page, name: string): Promise<void> =>
  page.getByRole("heading", { name }).waitFor();

/** The link on show for a place, without its host, so that it leads to the tests' own address. */
export async function linkFor(page: Page, role: string): Promise<string> {
  const link = new URL(
    await page.getByRole("textbox", { name: `Link for ${role}`, exact: true }).inputValue(),
  );
  return link.pathname + link.hash;
}

/** Begins a battle against a friend; with `lent`, another friend leads that command of the host's side. */
export async function host(page: Page, battle = "cowpens", lent?: string): Promise<void> {
  await page.goto(`/friends/${battle}`);
  if (lent) {
    await page.getByRole("combobox").first().selectOption("several");
    await page.getByLabel(`Who leads ${lent}`).selectOption("Friend 1");
  }
  await button(page, "Begin, and invite your friends").click();
  await page.getByLabel("Your name").fill("Hugh");
  await button(page, "Save").click();
  await button(page, "Change it").waitFor();
}

export const toTheTable = (page: Page): Promise<void> => button(page, "To the table").click();

export async function leaveInvitations(page: Page): Promise<void> {
  await button(page, "Done").click();
  await toTheTable(page);
}

export async function takeSeat(page: Page, link: string, name: string): Promise<Page> {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Take my seat").click();
  return page;
}

export async function join(page: Page, link: string, name: string): Promise<Page> {
  await toTheTable(await takeSeat(page, link, name));
  return page;
}

export async function openChat(page: Page): Promise<void> {
  if (!(await chat(page).count())) await button(page, /^Chat/).click();
}

export async function say(page: Page, text: string, to?: "To all" | "To my side"): Promise<void> {
  await openChat(page);
  if (to) await button(page, to).click();
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await button(page, "Send").click();
  await chat(page).getByText(text).waitFor();
}

/** The first of these players of whom something is wanted, once all have skipped their playback. */
export async function whoever(pages: Page[]): Promise<{ page: Page; wanted: string }> {
  let found: { page: Page; wanted: string } | undefined;
  const search = async (): Promise<boolean> => {
    for (const page of pages) {
      const wanted = await page.evaluate(look);
      if (wanted === "watching") await page.keyboard.press("Escape");
      else if (wanted) found ??= { page, wanted };
    }
    return Boolean(found);
  };
  await expect.poll(search, { interval: 30 }).toBe(true);
  return found as { page: Page; wanted: string };
}

/** Takes the usual answer, or ends the phase, and waits until the game has taken it. */
export async function carryOn(page: Page): Promise<void> {
  await Promise.all([page.waitForResponse(/\/actions$/), end(page, "key")]);
  await bar(page).and(page.locator('[aria-busy="false"]')).waitFor();
}

/** Has the players do no more than is needed, until one is wanted `there`. */
export async function playUntil(
  pages: Page[],
  there: (page: Page, wanted: string) => Promise<boolean>,
): Promise<Page> {
  for (;;) {
    const { page, wanted } = await whoever(pages);
    if (await there(page, wanted)) return page;
    await carryOn(page);
  }
}
