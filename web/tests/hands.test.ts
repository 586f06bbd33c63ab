// The ways of giving orders: finger, keyboard and mouse.

import { expect, test } from "vitest";
import {
  apart,
  bar,
  button,
  carry,
  closeIn,
  cowpens,
  dispatches,
  drag,
  ENEMY,
  find,
  foremost,
  give,
  nearest,
  piece,
  pieces,
  place,
  reach,
  select,
  settle,
  toward,
} from "./player";
import { Rig } from "./rig";

const rig = new Rig();

test("on a phone a stand is moved by tap, tap and confirm, and two fingers zoom", async () => {
  const page = await rig.page({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await cowpens(page);
  await reach(page, "Movement");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  const stand = await foremost(page);
  const start = await place(page, stand);
  await page.touchscreen.tap(stand.x, stand.y);
  await page.touchscreen.tap(stand.x, stand.y - 70);
  await page.locator(".ghost").waitFor();
  expect(await place(page, stand)).toBe(start);
  await button(page, "Confirm").tap();
  await expect.poll(() => place(page, stand)).not.toBe(start);

  const width = async (): Promise<number> => (await page.locator(".stage").boundingBox())?.width ?? 0;
  const before = await width();
  const screen = await page.context().newCDPSession(page);
  const fingers = (spread: number) => [-1, 1].map((way) => ({ x: 195 + way * spread, y: 200 }));
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await width()) / before).toBeCloseTo(2, 1);
});

test("the map keeps its room on a phone or tablet, whichever way it is held", async () => {
  const page = await rig.page();
  await cowpens(page);
  await select(page, await foremost(page));
  for (const [width, height] of [
    [360, 740],
    [667, 375],
    [844, 390],
    [768, 1024],
    [1024, 768],
  ] as const) {
    await page.setViewportSize({ width, height });
    const map = await page.getByRole("region", { name: "The table" }).boundingBox();
    expect((map?.height ?? 0) / height, `${width} by ${height}`).toBeGreaterThan(0.5);
  }
});

test("the keyboard selects, moves, turns, undoes and charges", async () => {
  const page = await rig.page();
  await cowpens(page);
  await reach(page, "Movement");
  const stand = await foremost(page);
  const start = await place(page, stand);
  while ((await piece(page, stand).getAttribute("aria-pressed")) !== "true") await page.keyboard.press("n");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "e", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => place(page, stand)).toMatch(/rotate\(15\)/);
  await settle(page);
  expect((await pieces(page, /./)).find(({ unit }) => unit === stand.unit)?.y).toBeLessThan(stand.y - 20);
  await page.keyboard.press("u");
  await expect.poll(() => place(page, stand)).toBe(start);

  await settle(page);
  await page.keyboard.press("t");
  await page.locator(".odds").waitFor();
  await page.keyboard.press("Enter");
  await expect.poll(() => dispatches(page).innerText()).toContain("charges");
});

test("a whole command is dragged as one, and a stand is turned by its handle", async () => {
  const page = await rig.page();
  await cowpens(page);
  await reach(page, "Movement");
  const stand = await foremost(page);
  const start = await place(page, stand);
  await page.mouse.click(stand.x, stand.y);
  await button(page, "Whole command").click();
  await carry(page, stand, { x: stand.x, y: stand.y - 40 });
  const ghosts = await page.locator(".ghost").count();
  expect(ghosts).toBeGreaterThan(1);
  await page.mouse.up();
  await expect.poll(() => place(page, stand)).not.toBe(start);
  await settle(page);
  await button(page, "Undo").click();
  await expect.poll(() => place(page, stand)).toBe(start);

  await page.keyboard.press("Escape");
  await page.mouse.click(stand.x, stand.y);
  const knob = await page.locator(".handle circle").boundingBox();
  if (!knob) throw new Error("a selected stand has no handle");
  await drag(
    page,
    { x: knob.x + knob.width / 2, y: knob.y + knob.height / 2 },
    { x: stand.x + 40, y: stand.y - 70 },
  );
  expect(await place(page, stand)).toMatch(/rotate\(30\)/);
});

test("pointing at an enemy tells what can be done to it, and the ruler measures in centimetres", async () => {
  const page = await rig.page();
  await cowpens(page);
  await reach(page, "Movement");
  const stand = await foremost(page);
  const enemy = nearest(stand, await pieces(page, ENEMY));
  await page.mouse.click(stand.x, stand.y);
  await page.locator(".zone.reach").waitFor();
  await page.mouse.move(enemy.x, enemy.y);
  await page.getByRole("region", { name: "Pointed at" }).locator(".remarks .chip").first().waitFor();

  await button(page, "Ruler").click();
  await page.mouse.click(stand.x, stand.y);
  await page.mouse.click(enemy.x, enemy.y);
  const reading = async (): Promise<number> =>
    Number.parseFloat((await page.locator(".ruler .tag").textContent()) ?? "");
  const inches = await reading();
  const frontage = (await piece(page, stand).locator(".base").first().boundingBox())?.width ?? 0;
  expect(inches).toBeCloseTo((3 * apart(stand, enemy)) / frontage, 0);
  await button(page, "Settings").click();
  await page.getByLabel("Measure in").selectOption("centimetres");
  await expect.poll(reading).toBeCloseTo(inches * 2.54, 0);
});

test("a stand dropped near a friend's flank snaps into its line", async () => {
  const page = await rig.page();
  await cowpens(page);
  const first = await foremost(page);
  await drag(page, first, { x: first.x, y: first.y - 70 });
  const line = await pieces(page, /British infantry/);
  const led = nearest({ x: first.x, y: first.y - 70 }, line);
  const second = nearest(
    first,
    line.filter(({ unit }) => unit !== first.unit),
  );
  const frontage = (await piece(page, first).locator(".base").boundingBox())?.width ?? 0;
  const abreast = { x: led.x + Math.sign(second.x - led.x) * frontage, y: led.y };
  await drag(page, second, { x: abreast.x + 3, y: abreast.y + 5 });
  expect(apart(nearest(abreast, await pieces(page, /British infantry/)), abreast)).toBeLessThan(1);
});

test("unused shots are warned of, and can all be fired at once", async () => {
  const page = await rig.page();
  await cowpens(page);
  await closeIn(page);
  await reach(page, "Combat");
  await button(page, "End combat").click();
  expect(await page.getByRole("dialog").innerText()).toContain("not fired");
  await button(page, "Not yet").click();
  expect(await dispatches(page).locator(".fire").count()).toBe(0);
  await button(page, "Fire all").click();
  await settle(page);
  expect(await dispatches(page).locator(".fire .die").count()).toBeGreaterThan(0);
});

test("the whole army moves at one drag, and a warning can be put off for the game", async () => {
  const page = await rig.page();
  await page.goto("/");
  await button(page, "Play the guided battle").click();
  await button(page, "Whole army").click();
  const before = await pieces(page, /British/);
  const [stand, enemy] = [await find(page, /33rd/), await find(page, /Maryland/)];
  await drag(page, stand, { x: stand.x, y: toward(stand, enemy, 0.45).y });
  const after = await pieces(page, /British/);
  expect(after.filter(({ y }, nth) => y < (before[nth]?.y ?? 0) - 40)).toHaveLength(5);

  await reach(page, "Combat");
  await button(page, "End combat").click();
  await give(page, () => button(page, /do not ask again/).click());
  await reach(page, "Combat");
  await button(page, "Fire all").waitFor();
  await give(page, () => button(page, "End combat").click());
});

test("a suggestion is shown before it is accepted", async () => {
  const page = await rig.page();
  await cowpens(page);
  await reach(page, "Movement");
  const before = await dispatches(page).innerText();
  await button(page, "Suggest").click();
  await page.getByRole("region", { name: "Suggestion" }).getByRole("listitem").first().waitFor();
  expect(await dispatches(page).innerText()).toBe(before);
  await button(page, /^Accept/).click();
  await bar(page).getByText("Your general suggests").waitFor({ state: "detached" });
  await settle(page);
  expect(await dispatches(page).innerText()).not.toBe(before);
});
