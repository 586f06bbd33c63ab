// A server that is open to the network, where only its key makes a browser the host's.

import { expect, test } from "vitest";
import { saved } from "./browser";
import { heading, host, join, leaveInvitations, linkFor } from "./guests";
import { button } from "./player";
import { PHONE, Rig } from "./rig";

const rig = new Rig(["--lan"]);

test("the host's link makes a host, and a guest is offered only his own games", async () => {
  const hugh = await rig.page();
  // As it is over plain http.
  await hugh.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  await hugh.goto("/#host=not-the-key");
  await heading(hugh, "This host's link no longer works");
  await hugh.goto(`/#host=${rig.hostKey}`);
  await hugh.getByRole("link", { name: "Design a battle" }).waitFor();
  expect(new URL(hugh.url()).hash).toBe("");
  await host(hugh);
  await hugh.getByRole("region", { name: "Americans" }).getByText("Copy").click();
  await button(hugh, "Copied").waitFor();
  const link = await linkFor(hugh, "Americans");
  await leaveInvitations(hugh);

  const ben = await rig.page(PHONE);
  const refused: string[] = [];
  ben.on("response", (reply) => reply.status() >= 400 && refused.push(reply.url()));
  await join(ben, link, "Ben");
  await button(ben, "Menu").tap();
  await button(ben, "Settings").tap();
  await ben.getByText("Every action is saved").waitFor();
  expect(await button(ben, "Export").count()).toBe(0);
  await ben.goto("/");
  expect(await ben.getByRole("listitem").filter({ hasText: "Cowpens" }).innerText()).toMatch(
    /for the Americans.*Waiting for the British/,
  );
  expect(await ben.getByRole("button").allInnerTexts()).toEqual(["Forget"]);
  await ben.getByRole("link", { name: "Odds" }).first().tap();
  await ben.getByText(/\d%/).first().waitFor();
  expect(refused).toEqual([]);

  await hugh.goto("/");
  const game = hugh.getByRole("listitem").filter({ hasText: "Your turn" });
  expect((await saved(game.getByText("Export"))).name).toMatch(/^linstock-\w+\.json$/);
  await game.getByText("Invitations").click();
  await hugh.getByText("Ben has joined").waitFor();
});

test("the host reads a study's report", async () => {
  const page = await rig.page();
  await page.goto(`/lab#host=${rig.hostKey}`);
  await page.getByRole("combobox", { name: "Battles" }).selectOption("10000");
  await button(page, "Fight the battles").click();
  await page.getByText(/^[1-9]\d* of 10000 battles fought/).waitFor();
  await button(page, /^Stop/).click();
  expect(await page.frameLocator("iframe").locator(".headline").innerText()).toMatch(/battle/);
});
