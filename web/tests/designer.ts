// What a person does in the scenario editor, going only by what the page shows.

import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { Point } from "../src/wire";
import { saved } from "./browser";
import { button, type Spot } from "./player";
import type { Rig } from "./rig";

export const turnTo = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();

export const box = (page: Page, label: string): Locator => page.getByLabel(label, { exact: true });

/** A line of one of the panel's lists. */
export const line = (page: Page, name: string): Locator =>
  page.locator(".item-line").filter({ has: page.getByText(name, { exact: true }) });

export const stand = (page: Page, name: string): Locator => page.getByRole("img", { name }).first();

export const ready = (page: Page): Promise<void> => page.getByText("Ready to play").waitFor();

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await box(page, label).fill(text);
  await box(page, label).press("Enter");
}

export async function edit(page: Page, battle: string): Promise<void> {
  await page.goto(`/set-up/${battle}`);
  await button(page, "open it in the editor").click();
  await page.locator(".editor .piece").first().waitFor();
}

export async function middle(one: Locator): Promise<Spot> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await one.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** Where a place on the table is on the screen. */
export function spot(page: Page, [x, y]: Point): Promise<Spot> {
  return page.locator(".stage > .terrain").evaluate(
    async (map: SVGSVGElement, at) => {
      // The map is fitted to its window a frame after that changes size.
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      const { left, bottom, width } = map.getBoundingClientRect();
      const scale = width / map.viewBox.baseVal.width;
      return { x: left + at.x * scale, y: bottom - at.y * scale };
    },
    { x, y },
  );
}

export async function mark(page: Page, ...places: Point[]): Promise<void> {
  for (const place of places) {
    const { x, y } = await spot(page, place);
    await page.mouse.click(x, y);
  }
}

/** Drags through each of these in turn. */
export async function stroke(page: Page, ...way: (Point | Spot)[]): Promise<void> {
  for (const [nth, place] of way.entries()) {
    const { x, y } = Array.isArray(place) ? await spot(page, place) : place;
    await page.mouse.move(x, y, { steps: nth ? 3 : 1 });
    if (!nth) await page.mouse.down();
  }
  await page.mouse.up();
}

export async function swipe(page: Page, from: Point, to: Point): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  const [start, end] = [await spot(page, from), await spot(page, to)];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [end] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export const takeUp = (page: Page, kind: string): Promise<void> =>
  page.locator(".palette").getByRole("button", { name: kind, exact: true }).click();

export async function downloaded(page: Page): Promise<string> {
  const menu = button(page, "Menu");
  if (await menu.isVisible()) await menu.click();
  return (await saved(page.getByRole("navigation").getByRole("button", { name: "Download" }))).text;
}

/** Places as near as a pointer comes to them. */
export const near = (...places: Point[]): unknown[] =>
  places.map((at) => at.map((one) => expect.closeTo(one, 0)));

/** What the server itself makes of a scenario. */
export async function post<Reply>(rig: Rig, route: string, scenario: string): Promise<Reply> {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ scenario }),
  };
  const response = await fetch(`${rig.url}/api/v1/${route}`, request);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
