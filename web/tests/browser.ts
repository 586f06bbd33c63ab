// What the browser does for a person, on any page.

import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";

/** Clicks a way to download something, and gives the file. */
export async function saved(way: Locator): Promise<{ name: string; text: string }> {
  const [file] = await Promise.all([way.page().waitForEvent("download"), way.click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/** Clicks something that opens a tab, and gives that. */
export async function popUp(way: Locator): Promise<Page> {
  const [tab] = await Promise.all([way.page().context().waitForEvent("page"), way.click()]);
  return tab;
}

/** More than the screen's width, if the page scrolls sideways. */
export const breadth = (page: Page): Promise<number> =>
  page.evaluate(() => document.documentElement.scrollWidth);
