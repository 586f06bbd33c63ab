import { expect, test } from "vitest";
import type { Doc, Muster, ScenarioCard, Setting } from "../src/wire";
import { downloaded, edit, enter, post, ready, turnTo } from "./designer";
import { Rig } from "./rig";

const rig = new Rig();

const ask = <Reply>(route: string, scenario: string): Promise<Reply> => post(rig, route, scenario);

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
