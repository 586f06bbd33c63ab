// The printed pack: the way to it, and how it lies on the paper.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { PackRequest } from "../src/wire";
import { popUp, saved } from "./browser";
import { Rig } from "./rig";

const rig = new Rig();
const PX_PER_MM = 96 / 25.4;

async function printed(page: Page, request: PackRequest): Promise<void> {
  const reply = await page.request.post("/api/v1/pack", { data: request });
  expect(reply.ok(), reply.ok() ? "" : await reply.text()).toBe(true);
  await page.setContent((await reply.json()).html);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => document.fonts.ready);
}

/** Whatever sticks out of its page, cell, label or map, and lettering that lies on other lettering. */
const faults = (page: Page): Promise<string[]> =>
  page.evaluate(() => {
    const all = (selector: string, within: ParentNode = document) => [...within.querySelectorAll(selector)];
    const box = (element: Element) => element.getBoundingClientRect();
    const escapes = (inner: string, outer: string) =>
      all(inner).filter((element) => {
        const [a, b] = [box(element), box(element.closest(outer) ?? element)];
        return Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 0.6;
      });
    const stuffed = all(".sheet, td, th, .rule, .key li, .meters li").filter(
      (element) => element.scrollWidth > element.clientWidth + 1,
    );
    const crowded = all(".lettering").flatMap((lettering) => {
      const words = all("text", lettering) as SVGTextElement[];
      const spans = words.map((word) => ({ box: word.getBBox(), line: Number(word.getAttribute("y")) }));
      return words.filter((_, nth) =>
        spans.slice(0, nth).some(({ box: a, line }) => {
          const { box: b, line: own } = spans[nth] as (typeof spans)[number];
          return Math.abs(line - own) < 1.7 && a.x < b.x + b.width && b.x < a.x + a.width;
        }),
      );
    });
    const out = [...escapes(".label :is(b, span, small)", ".label"), ...escapes("table, .label", ".sheet")];
    return [...out, ...stuffed, ...crowded].map((element) => element.outerHTML.slice(0, 200));
  });

async function labelSize(page: Page, name: string): Promise<number[]> {
  const box = await page.locator(".label", { hasText: name }).first().boundingBox();
  return [box?.width, box?.height].map((px = 0) => Math.round((px / PX_PER_MM) * 10) / 10);
}

/** Fifty units a side, and every name sixty letters long. */
function throng(): string {
  const long = (start: string) =>
    `${start} Hochfürstlich Württemberg-Mömpelgard Household Regiment of Foot`.slice(0, 60);
  const side = (name: string, nation: string, y: number, back: number): string => {
    const commands = [0, 1, 2, 3, 4].map((brigade) => {
      const units = Array.from({ length: 10 }, (_, nth) => {
        const at = [4 + brigade * 18 + (nth % 5) * 3.2, y + Math.floor(nth / 5) * back];
        return `{ name = "${long(`${name} ${brigade}${nth}`)}", type = "infantry", men = 120, at = [${at}] }`;
      });
      return `[[sides.commands]]
        name = "${long(`${name} brigade ${brigade}`)}"
        leader = { name = "${long(`${name} general ${brigade}`)}", level = "brigade", at = [${10 + brigade * 18}, ${y + 2.5 * back}] }
        units = [${units.join(", ")}]`;
    });
    return `[[sides]]\nname = "${long(name)}"\nnation = "${nation}"\n${commands.join("\n")}`;
  };
  return `title = "${long("The")}"
    ruleset = "volley-bayonet"
    turns = 40
    table = { width = 96, depth = 60 }
    setup = { scale = "wing", year = 1780 }
    objectives = [{ name = "${long("Camp of the")}", at = [48, 30] }]
    ${side("Red", "british", 16, -4)}
    ${side("Blue", "american", 44, 4)}`;
}

test("the set-up page opens a pack with the club's own bases, and remembers them", async () => {
  const page = await rig.page();
  const dialog = page.getByRole("dialog", { name: "Print the pack" });
  await page.goto("/");
  await page
    .getByRole("link", { name: /Cowpens/ })
    .first()
    .click();
  await page.getByRole("button", { name: "Print the pack" }).click();
  await dialog.getByLabel("Measure in").selectOption("cm");
  await dialog.getByText("Your own base sizes").click();
  await dialog.getByLabel("Foot: width").fill("4");
  await dialog.getByLabel("Foot: depth").fill("20");
  await dialog.getByRole("alert").getByText("from 5 to 180").waitFor();
  await dialog.getByLabel("Foot: width").fill("40");
  const pack = await popUp(dialog.getByRole("button", { name: "Open the pack" }));
  await pack.getByRole("heading", { name: "Cowpens" }).waitFor();
  expect(await labelSize(pack, "7th Fusiliers")).toEqual([40, 10]);
  expect(await pack.locator("#reference").innerText()).toContain("40.6\u00a0cm");

  await page.reload();
  await page.getByRole("button", { name: "Print the pack" }).click();
  expect(await dialog.getByLabel("Foot: width").inputValue()).toBe("40");
  await dialog.getByLabel("Pages for").selectOption("British");
  const { name, text } = await saved(dialog.getByRole("link", { name: "Download" }));
  expect(name).toBe("cowpens-british-pack.html");
  expect(text).not.toContain('id="side-1"');
});

test("nothing is clipped or overlaps in any rule set", async () => {
  const page = await rig.page();
  for (const scenario of ["cowpens", "cornfield", "mcphersons-ridge", "maida", "fraustadt"]) {
    await printed(page, { scenario, measure: "cm" });
    expect(await faults(page), scenario).toEqual([]);
  }
});

test("nor with a hundred units and long names, and labels measure true", async () => {
  const page = await rig.page();
  await printed(page, { scenario: throng(), paper: "letter" });
  expect(await faults(page)).toEqual([]);
  expect(await page.locator(".label > b").count()).toBe(100);
  // The rules' linear stand is three inches wide.
  expect(await labelSize(page, "Red 00")).toEqual([76.2, 10]);
  const ruler = await page
    .locator(".ruler path")
    .first()
    .evaluate((path: SVGGraphicsElement) => path.getBBox().width * (path.getScreenCTM()?.a ?? 0));
  expect(ruler / 96).toBeCloseTo(6, 2);
  // A page that is too wide would be shrunk to fit, and its labels with it.
  await page.setViewportSize({ width: Math.floor((210 - 22) * PX_PER_MM), height: 900 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);

  await printed(page, { scenario: throng(), bases: { foot: { width: 15, depth: 8 } } });
  expect(await faults(page)).toEqual([]);
  expect(await labelSize(page, "Red 00")).toEqual([15, 8]);
});
