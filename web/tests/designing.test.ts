// A designer's evening, from his own spreadsheet to the printed pack.

import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Setting } from "../src/wire";
import { popUp } from "./browser";
import { box, downloaded, enter, mark, middle, near, post, ready, stand, stroke, takeUp } from "./designer";
import { button, clock, pass, pieces, settle } from "./player";
import { Rig } from "./rig";

const rig = new Rig();
const SPREADSHEET = resolve(import.meta.dirname, "hobkirks-hill.csv");
const SLY = "<script>alert(1)</script> Årnfelt's";

const next = (page: Page, step: string): Promise<void> => button(page, `Next: ${step}`).click();
const report = (page: Page): Promise<string> => page.frameLocator("iframe").locator("main").innerText();

async function muster(page: Page): Promise<void> {
  await page.goto("/");
  await page.getByRole("link", { name: "Design a battle" }).click();
  await page.getByLabel("Choose a file").setInputFiles(SPREADSHEET);
  await page.getByText("13 units, 2,157 men, 5 guns").waitFor();
  await button(page, "Take these units").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Volley and Bayonet/ })
    .click();
  await box(page, "Scale").selectOption({ label: "Battalion" });
  await enter(page, "Turns", "4");
}

async function drawTheGround(page: Page): Promise<void> {
  await takeUp(page, "Stream");
  await mark(page, [2, 22], [20, 24], [46, 23]);
  await button(page, "Finish").click();
  await enter(page, "Name", SLY);
  await takeUp(page, "Woods");
  await stroke(page, [4, 28], [12, 28], [12, 34], [4, 34], [4, 28.5]);
  await stroke(page, [12, 34], [14, 35]);
  await takeUp(page, "Bridge");
  await mark(page, [20, 25.5]);
}

async function deploy(page: Page): Promise<void> {
  await button(page, "Add from a spreadsheet…").click();
  await page
    .getByLabel("Or paste or type it")
    .fill("side,command,unit,type,men\nAmericans,Pickets,Delawares,infantry,160");
  await button(page, "Read it").click();
  await button(page, "Take these units").click();
  await stand(page, "Delawares").waitFor();
  await stroke(page, await middle(stand(page, "63rd Foot").locator(".halo")), [30, 18]);
  await stroke(page, await middle(page.locator(".handle circle")), [36, 24]);
}

async function setTheTerms(page: Page): Promise<void> {
  await button(page, "Place an objective").click();
  await mark(page, [20, 27]);
  await enter(page, "Name", "the bridge");
  await box(page, "Held at the start by").selectOption({ label: "Americans" });
  await ready(page);
}

async function expectItInTheFile(page: Page): Promise<void> {
  const { scenario, tokens } = await post<Setting>(rig, "check", await downloaded(page));
  expect(scenario).toMatchObject({
    title: "Hobkirk's Hill",
    date: "25 April 1781",
    measure: { scale: "battalion scale" },
    terrain: [
      { kind: "stream", name: SLY, points: near([2, 22], [20, 24], [46, 23]) },
      { kind: "woods", points: expect.arrayContaining(near([12, 28], [14, 35], [4, 34])) },
      { kind: "bridge", points: near([20, 24]) },
    ],
    objectives: [{ name: "the bridge", held_by: 1 }],
  });
  const { x, y, facing } = tokens.find(({ name }) => name === "63rd Foot")?.pose ?? {};
  expect([[[x, y]], facing]).toEqual([near([30, 18]), 45]);
  expect(await page.locator(".stage .lettering").allTextContents()).toEqual([SLY]);
}

async function fight(page: Page, battles: number): Promise<string> {
  await page.getByRole("combobox", { name: "Battles" }).selectOption(`${battles}`);
  await button(page, "Fight the battles").click();
  return report(page);
}

async function weighAHouseRule(page: Page): Promise<string> {
  await button(page, "Try a house rule").click();
  await button(page, "Change a number…").click();
  await page.getByRole("searchbox").fill("muskets hit");
  await page.getByRole("textbox", { name: "muskets-hit" }).fill("4");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Their name" }).waitFor();
  await button(page, "Done").click();
  return fight(page, 50);
}

test("a spreadsheet becomes a scenario, which is play-tested, given a house rule, printed and played", async () => {
  const page = await rig.page({ viewport: { width: 1366, height: 768 } });
  await page.context().addInitScript(() => {
    window.print = () => document.body.setAttribute("data-printed", "");
  });
  await muster(page);
  await next(page, "Ground");
  await drawTheGround(page);
  await next(page, "Armies");
  await deploy(page);
  await next(page, "Victory");
  await setTheTerms(page);
  await expectItInTheFile(page);

  await next(page, "Play-test");
  expect(await fight(page, 500)).toMatch(/Hobkirk's Hill.*500 battles, from seed/s);
  expect(await weighAHouseRule(page)).toContain("muskets-hit: 6 → 4");
  await button(page, "Keep these rules for this battle").click();

  await page.locator(".editor").getByRole("button", { name: "Print the pack" }).click();
  const pack = await popUp(button(page, "Print…"));
  const printed = await pack.locator("body[data-printed]").textContent();
  for (const words of ["Hobkirk's Hill", "Delawares", "the bridge", SLY, "dedicated guns on 4"])
    expect(printed).toContain(words);
  await button(page, "Close").click();

  await button(page, "Play it").click();
  await button(page, "To the table").click();
  await settle(page);
  expect(await pieces(page, /63rd Foot|Delawares/)).toHaveLength(2);
  while (!(await clock(page)).includes("Turn 2")) await pass(page);
  await page.goBack();
  await ready(page);
});
