import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { get } from "../src/editor/doc";
import type { Doc, Muster, Point, Setting } from "../src/wire";
import { breadth } from "./browser";
import {
  box,
  downloaded,
  edit,
  enter,
  line,
  mark,
  near,
  post,
  ready,
  spot,
  stand,
  stroke,
  swipe,
  takeUp,
  turnTo,
} from "./designer";
import { button } from "./player";
import { Rig } from "./rig";

const rig = new Rig();

const ask = <Reply>(route: string, scenario: string): Promise<Reply> => post(rig, route, scenario);

/** The downloaded file, as a game would begin with it. */
const checked = async (page: Page): Promise<Setting> => ask("check", await downloaded(page));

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
  await button(page, "Begin umpiring").click();
  await page.waitForURL(/\/desk\//);
});

test("commands are moved, delayed and reorganised, terms and options are set, and advice is followed", async () => {
  const page = await rig.page();
  await edit(page, "cowpens");
  await stand(page, "3rd Light Dragoons").dblclick();
  await enter(page, "Arrives on turn", "3");
  await box(page, "Under").selectOption({ label: "Howard's line" });
  await stroke(page, [22.25, 50], [12.25, 55]);
  await line(page, "Ogilvie's troop").click();
  await box(page, "Command").selectOption({ label: "Tarleton's foot" });
  await line(page, "British").click();
  await button(page, "Reshape its zone").click();
  await stroke(page, [8, 7], [10, 2]);
  await turnTo(page, "Victory");
  await box(page, "A tie goes to").selectOption({ label: "Americans" });
  await enter(page, "objective", "7");
  await turnTo(page, "Rules");
  await page.getByRole("switch", { checked: false }).first().click();
  await ready(page);

  const doc = await ask<Doc>("editor/read", await downloaded(page));
  expect(get(doc, ["sides", 1, "commands", 3])).toMatchObject({
    arrives: 3,
    under: "Howard's line",
    leader: { at: [14, 57] },
    units: [{ at: [12.25, 55] }, { at: [15.75, 55] }],
  });
  expect(get(doc, ["sides", 0, "commands", 1, "units", 6, "name"])).toBe("Ogilvie's troop");
  expect([get(doc, ["sides", 0, "deployment", 0])]).toEqual(near([10, 2]));
  expect(get(doc, ["sides", 1, "wins-ties"])).toBe(true);
  expect(Object.values(doc.rules ?? {})).toEqual(expect.arrayContaining([{ objective: 7 }, { on: true }]));

  await turnTo(page, "Battle");
  await enter(page, "Field", "2,000 x 3,000");
  await button(page, "Follow it").click();
  await page.getByText("This is the closest scale that fits").waitFor();
  expect(await downloaded(page)).toContain('scale = "battalion"');
});

test("a bare roster is opened from a file and laid out on a table", async () => {
  const page = await rig.page();
  const { roster, units } = await ask<Muster>("umpire/muster", "maida");
  await page.goto("/design");
  const buffer = Buffer.from(`\ufeff${roster.replaceAll("\n", "\r\n")}`, "utf16le");
  await page
    .getByLabel("Edit a scenario file")
    .setInputFiles({ name: "club.toml", mimeType: "text/plain", buffer });
  await button(page, "Lay it out on a table").click();
  await ready(page);
  expect((await ask<Muster>("umpire/muster", await downloaded(page))).units.map(({ name }) => name)).toEqual(
    units.map(({ name }) => name),
  );
  expect(await page.locator(".piece").count()).toBe(units.length);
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
  await enter(page, "Map number", "1809");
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
  await page.locator(".panel:not(.lowered)").waitFor();
  await swipe(page, [40, 26], [50, 30]);
  const picton = async (): Promise<Point> => {
    const pose = (await checked(page)).tokens.find(({ name }) => name === "Picton's battalion")?.pose;
    return [pose?.x ?? 0, pose?.y ?? 0];
  };
  const [x, y] = await picton();
  await swipe(page, [x, y], [x + 4, y]);
  expect([await picton()]).toEqual(near([x + 4, y]));
  await ready(page);
  expect((await checked(page)).scenario.terrain.slice(laid)).toMatchObject([
    { kind: "road", points: near([5, 20], [50, 30]) },
  ]);
  expect(await breadth(page)).toBe(390);
});
