import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Doc, Muster, ScenarioCard, Setting } from "../src/wire";
import {
  box,
  downloaded,
  edit,
  enter,
  mark,
  middle,
  near,
  post,
  ready,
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

const ask = <Reply>(route: string, scenario: string): Promise<Reply> => post(rig, route, scenario);

/** The downloaded file, as a game would begin with it. */
const checked = async (page: Page): Promise<Setting> => ask("check", await downloaded(page));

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
    { kind: "woods", points: expect.arrayContaining(near([12, 28], [14, 35], [4, 34])) },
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
