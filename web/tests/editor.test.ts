import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Doc, Muster, Point, ScenarioCard, Setting } from "../src/wire";
import {
  box,
  downloaded,
  edit,
  enter,
  line,
  mark,
  middle,
  ready,
  spot,
  stand,
  stroke,
  takeUp,
  turnTo,
} from "./designer";
import { button, clock, pass, pieces, settle } from "./player";
import { Rig } from "./rig";

const rig = new Rig();
const WORKBOOK = resolve(import.meta.dirname, "../../crates/oob/tests/samples/cowpens-5-workbook.xlsx");
const SLY = "<script>alert(1)</script> Årnfelt's";

async function ask<Reply>(route: string, scenario: string): Promise<Reply> {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ scenario }),
  };
  const response = await fetch(`${rig.url}/api/v1/${route}`, request);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** The downloaded file, as a game would begin with it. */
const checked = async (page: Page): Promise<Setting> => ask("check", await downloaded(page));

const near = (...places: Point[]): unknown => places.map((at) => at.map((one) => expect.closeTo(one, 0)));

async function musterBothArmies(page: Page): Promise<void> {
  await page.goto("/");
  await page.getByRole("link", { name: "Design a battle" }).click();
  await page.getByLabel("Choose a file").setInputFiles(WORKBOOK);
  await button(page, "Take these units").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Volley and Bayonet/ })
    .click();
  await enter(page, "Title", "The Mill");
  await enter(page, "Width, inches", "48");
  await turnTo(page, "Armies");
  await page.locator(".totals").getByText("9 units").waitFor();
  await button(page, "Add from a spreadsheet…").click();
  await page
    .getByLabel("Or paste or type it")
    .fill(
      "side,command,unit,type,men\nAmericans,Howard,Maryland line,infantry,300\nAmericans,Howard,Delawares,infantry,160",
    );
  await button(page, "Read it").click();
  await button(page, "Take these units").click();
  await stand(page, "Delawares").waitFor();
}

async function drawTheGround(page: Page): Promise<void> {
  await turnTo(page, "Ground");
  await takeUp(page, "Stream");
  await mark(page, [2, 22], [20, 24], [46, 23]);
  await button(page, "Finish").click();
  await enter(page, "Name", SLY);
  await takeUp(page, "Woods");
  await stroke(page, [4, 28], [12, 28], [12, 34], [4, 34], [4, 28.5]);
  await stroke(page, [12, 34], [14, 35]);
  await takeUp(page, "Bridge");
  await mark(page, [20, 25.5]);
  await turnTo(page, "Victory");
  await button(page, "Place an objective").click();
  await mark(page, [20, 27]);
  await enter(page, "Name", "the bridge");
  await box(page, "Held at the start by").selectOption({ label: "Americans" });
}

test("a spreadsheet becomes a drawn and deployed scenario, which is played for a turn and printed", async () => {
  const page = await rig.page();
  await musterBothArmies(page);
  await drawTheGround(page);
  await stroke(page, await middle(stand(page, "7th Royal Fusiliers").locator(".halo")), [30, 18]);
  await stroke(page, await middle(page.locator(".handle circle")), [36, 24]);
  await ready(page);

  const { scenario, tokens } = await checked(page);
  expect(scenario.terrain).toMatchObject([
    { kind: "stream", name: SLY, points: near([2, 22], [20, 24], [46, 23]) },
    { kind: "woods", points: expect.arrayContaining(near([12, 28], [14, 35], [4, 34]) as unknown[]) },
    { kind: "bridge", points: near([20, 24]) },
  ]);
  expect(scenario.objectives).toMatchObject([{ name: "the bridge", held_by: 1 }]);
  const { x, y, facing } = tokens.find(({ name }) => name === "7th Royal Fusiliers")?.pose ?? {};
  expect([[[x, y]], facing]).toEqual([near([30, 18]), 45]);
  expect(await page.locator(".stage .lettering").allTextContents()).toEqual([SLY]);

  await button(page, "Play it").click();
  await button(page, "To the table").click();
  await settle(page);
  expect(await pieces(page, /7th Royal Fusiliers|Delawares/)).toHaveLength(2);
  while (!(await clock(page)).includes("Turn 2")) await pass(page);

  await page.goBack();
  await button(page, "Print the pack").click();
  const [pack] = await Promise.all([page.waitForEvent("popup"), button(page, "Open the pack").click()]);
  await pack.getByText("7th Royal Fusiliers").first().waitFor();
  const printed = await pack.locator("body").textContent();
  for (const words of ["The Mill", "Delawares", "the bridge", SLY]) expect(printed).toContain(words);
});

test("every built-in scenario goes through the editor and back unchanged in meaning", async () => {
  const page = await rig.page();
  const battles: ScenarioCard[] = await (await fetch(`${rig.url}/api/v1/scenarios`)).json();
  expect(battles.length).toBeGreaterThan(20);
  for (const { id, scenario } of battles) {
    await edit(page, id);
    await ready(page);
    // An edit that touches much of the file, and its opposite.
    await turnTo(page, "Armies");
    await page.locator(".item.side > .item-line").first().click();
    for (const name of ["Somebody else", scenario.sides[0].name]) await enter(page, "Name", name);
    const file = await downloaded(page);
    expect(await ask<Doc>("editor/read", file), id).toEqual(await ask("editor/read", id));
    expect(await ask<Setting>("check", file), id).toEqual(await ask("check", id));
    expect((await ask<Muster>("umpire/muster", file)).units, id).toEqual(
      (await ask<Muster>("umpire/muster", id)).units,
    );
  }
});

test("totals follow an edit, a fault leads to its key, and undo mends it", async () => {
  const page = await rig.page();
  await edit(page, "cowpens");
  await turnTo(page, "Armies");
  const totals = page.locator(".totals").first();
  await totals.getByText("1,126").waitFor();
  await line(page, "7th Fusiliers").click();
  await enter(page, "Men", "136");
  await totals.getByText("1,086").waitFor();
  await page.getByRole("list", { name: "The working" }).getByText("136").first().waitFor();

  await enter(page, "Men", "plenty");
  await page.getByText("1 fault to mend").waitFor();
  await turnTo(page, "Story");
  await button(page, "Play it").click();
  await page.getByText("It has 1 fault to mend first.").waitFor();
  await turnTo(page, "Battle");
  await page
    .getByRole("list", { name: "Faults and advice" })
    .getByRole("button", { name: /^7th Fusiliers/ })
    .click();
  await box(page, "Men").and(page.locator(":focus")).waitFor();

  await button(page, "Undo").click();
  await ready(page);
  expect(await box(page, "Men").inputValue()).toBe("136");
  await button(page, "Umpire it").click();
  await page.waitForURL(/\/desk\//);
});

test("the keyboard alone draws, reshapes and deploys", async () => {
  const page = await rig.page();
  await edit(page, "cowpens");
  const keys = async (typed: string): Promise<void> => {
    for (const key of typed.split(" ")) await page.keyboard.press(key);
  };
  await page.getByRole("tab", { name: "Battle" }).press("ArrowRight");
  await page.locator(".palette").getByRole("button", { name: "Hill" }).press("Enter");
  await page.mouse.move(0, 0);
  await keys(
    "Space ArrowRight ArrowRight ArrowRight Space ArrowUp ArrowUp Space Enter n ArrowLeft a ArrowDown",
  );
  await page.getByRole("tab", { name: "Ground" }).press("ArrowRight");
  await line(page, "71st Highlanders").press("Enter");
  await keys("ArrowDown ArrowDown ArrowDown e e q q e Control+z Control+y");
  const file = await ask<{ terrain: unknown[] }>("editor/read", await downloaded(page));
  expect(file.terrain.at(-1)).toEqual({ kind: "hill", points: near([23, 34], [25, 33], [27, 34], [27, 36]) });
  expect(await downloaded(page)).toMatch(/"71st Highlanders"(?=.*at = \[18.5, 11\])(?=.*facing = 15\b)/);
});

test("a draft keeps its picture and its unreadable text, and says when it cannot be saved", async () => {
  const page = await rig.page();
  await edit(page, "cowpens");
  await turnTo(page, "Ground");
  await page.getByText("Trace a picture of a map").click();
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 400, height: 300 } });
  await page.getByLabel("Choose a picture").setInputFiles({ name: "map.png", mimeType: "image/png", buffer });
  await button(page, "Scale by two points").click();
  await mark(page, [10, 30], [30, 30]);
  // At 25 yards to the inch, 20″ of the picture become 10″.
  await enter(page, "The distance between them", "250");
  await button(page, "Done").click();
  expect(Number(await box(page, "Its width, inches").inputValue())).toBeCloseTo(24, 0);

  await turnTo(page, "File");
  const text = box(page, "The scenario file");
  const renamed = (await text.inputValue()).replace('title = "Cowpens"', 'title = "The Pens"');
  await text.fill(renamed);
  await page.getByRole("heading", { name: "The Pens" }).waitFor();
  await text.fill(`${renamed}\n[unfinished`);
  await page.locator(".file .problem").waitFor();

  await page.goto("/design");
  await page.getByRole("listitem").filter({ hasText: "The Pens" }).getByRole("link").click();
  const picture = await page.getByRole("img", { name: "The map that is being traced" }).boundingBox();
  expect((picture?.width ?? 0) / ((await spot(page, [24, 0])).x - (await spot(page, [0, 0])).x)).toBeCloseTo(
    1,
    1,
  );
  await turnTo(page, "File");
  expect(await text.inputValue()).toBe(`${renamed}\n[unfinished`);
  await button(page, "Go back to the last that could be read").click();

  await page.evaluate(() => {
    for (let size = 2 ** 22, nth = 0; size >= 1; nth++) {
      try {
        localStorage.setItem(`${nth}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await turnTo(page, "Story");
  const story = "They came on at dawn. ".repeat(100);
  await box(page, "In a sentence").fill(story);
  await page.getByRole("alert").getByText("This draft is not being saved").waitFor();
  expect((await checked(page)).scenario.summary).toBe(story);
  await button(page, "Undo").click();
  await page.getByText("Saved", { exact: true }).waitFor();
});

test("on a phone, a blank table is given troops and ground by touch", async () => {
  const page = await rig.page({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  await page.goto("/design");
  await page
    .getByRole("region", { name: /^On War/ })
    .getByRole("button", { name: "A blank table" })
    .tap();
  await button(page, "Go to Armies").tap();
  for (const [side, name] of ["Picton", "Foy"].entries()) {
    await button(page, "Add a command").nth(side).tap();
    await box(page, "The command's name").fill(`${name}'s division`);
    await box(page, "The unit's name").fill(`${name}'s battalion`);
    await page.getByRole("dialog").getByLabel("Men").fill("600");
    await button(page, "Add it").tap();
    await stand(page, `${name}'s battalion`).waitFor();
  }
  await turnTo(page, "Ground");
  await page.getByText("Ground by chance").tap();
  await enter(page, "Seed", "1809");
  await button(page, "Lay the ground").tap();
  await page.getByRole("region", { name: "On the table" }).getByRole("button").first().waitFor();
  const laid = (await checked(page)).scenario.terrain.length;

  await takeUp(page, "Road");
  await page.locator(".panel.lowered").waitFor();
  const road: Point[] = [
    [5, 20],
    [40, 26],
  ];
  for (const place of road) {
    const { x, y } = await spot(page, place);
    await page.touchscreen.tap(x, y);
  }
  await button(page, "Finish").tap();
  await ready(page);
  expect((await checked(page)).scenario.terrain.slice(laid)).toMatchObject([
    { kind: "road", points: near(...road) },
  ]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
