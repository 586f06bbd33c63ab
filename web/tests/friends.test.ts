// Games among friends, each in a browser of his own.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  carryOn,
  chat,
  company,
  heading,
  host,
  invitations,
  join,
  leaveInvitations,
  linkFor,
  openChat,
  playUntil,
  say,
  toTheTable,
} from "./guests";
import {
  bar,
  button,
  carry,
  clock,
  dispatches,
  drag,
  find,
  foremost,
  letGo,
  nearest,
  phase,
  pieces,
  place,
  prompt,
  type Seen,
  select,
  settle,
  toward,
} from "./player";
import { PHONE, Rig } from "./rig";

const rig = new Rig();

/** Hugh hosts and leads the first side, Anne has one of its commands on her phone, and Ben is their enemy. */
async function threeFriends(battle: string, lent: string, [own, enemy]: string[]) {
  const hugh = await rig.page();
  await host(hugh, battle, lent);
  const links = {
    anne: await linkFor(hugh, `${own} 2`),
    ben: await linkFor(hugh, `${enemy}`),
    watcher: await linkFor(hugh, "Spectators"),
  };
  const anne = await join(await rig.page(PHONE), links.anne, "Anne");
  const ben = await join(await rig.page(), links.ben, "Ben");
  await invitations(hugh).getByText("Ben is here").waitFor();
  await leaveInvitations(hugh);
  return { hugh, anne, ben, links };
}

async function twoFriends(second?: Page) {
  const hugh = await rig.page();
  await host(hugh);
  const link = await linkFor(hugh, "Americans");
  await leaveInvitations(hugh);
  return { hugh, ben: await join(second ?? (await rig.page()), link, "Ben"), link };
}

/** Moves the foremost battalion a little, and gives where it was. */
async function advance(page: Page): Promise<{ stand: Seen; start: string | null }> {
  await settle(page);
  const stand = await foremost(page);
  const start = await place(page, stand);
  await drag(page, stand, { x: stand.x, y: stand.y - 30 });
  expect(await place(page, stand)).not.toBe(start);
  return { stand, start };
}

test("three friends play; one drops in mid-charge, the server is killed, and he rejoins at the same decision", async () => {
  const { hugh, anne, ben, links } = await threeFriends("garcia-hernandez", "Anson's brigade", [
    "Allies",
    "French",
  ]);
  const players = [hugh, anne, ben];
  const hughIn = (moment: RegExp): Promise<Page> =>
    playUntil(
      players,
      async (page, wanted) =>
        page === hugh && wanted === "orders" && moment.test(`${await clock(hugh)} ${await phase(hugh)}`),
    );
  const [dragoons, battalion] = [() => find(hugh, /1st KGL/), () => find(hugh, /1\/76th/)];
  await expect.poll(() => prompt(ben)).toBe("Waiting for Hugh and Anne…");

  // It takes two moves to come up with the French. Anne makes hers while Hugh has his dragoons in his hand.
  for (const turn of [1, 2]) {
    await hughIn(new RegExp(`Turn ${turn} .*Allies.* Movement$`, "s"));
    await settle(anne);
    for (const page of [hugh, anne]) await button(page, "Show the whole table").click();
    await carry(hugh, await dragoons(), await battalion());
    const horse = await find(anne, /11th Light/);
    const start = await place(hugh, horse);
    await anne.touchscreen.tap(horse.x, horse.y);
    await anne.touchscreen.tap(horse.x, horse.y - 35);
    await button(anne, "Confirm").tap();
    await expect.poll(() => place(hugh, horse)).not.toBe(start);
    expect(await prompt(hugh)).toMatch(/^Let go to/);
    await letGo(hugh);
    const bock = await find(hugh, /^Bock/);
    await drag(hugh, bock, toward(bock, await dragoons(), 0.55));
    await carryOn(hugh);
    await expect.poll(() => prompt(hugh)).toBe("Waiting for Anne…");
  }
  await hughIn(/ Assault$/);
  await carry(hugh, await dragoons(), await battalion());
  expect(await prompt(hugh)).toContain("Let go to charge 1/76th Line");
  await hugh.mouse.up();

  const decision = async (page: Page): Promise<unknown[]> => {
    expect(await settle(page)).toBe("answer");
    await page.locator(".answers .alternative", { hasText: /form square/i }).waitFor();
    const table = (await pieces(page, /./)).map(({ name }) => name);
    return [await clock(page), await prompt(page), await dispatches(page).innerText(), table];
  };
  const before = await decision(ben);
  await ben.context().close();
  await expect.poll(() => prompt(hugh)).toBe("Waiting for Ben (not here)…");
  await rig.stop("SIGKILL");
  await anne.getByText("The connection to Linstock is lost").waitFor();
  await rig.start();

  const again = await rig.page();
  await again.goto(links.ben);
  await toTheTable(again);
  expect(await decision(again)).toEqual(before);
  await expect.poll(() => prompt(hugh)).toBe("Waiting for Ben…");
  await again.locator(".answers .alternative", { hasText: /form square/i }).click();
  await dispatches(anne)
    .getByText(/square/)
    .first()
    .waitFor();

  players[2] = again;
  await hughIn(/Turn 4 /);
  for (const page of [anne, again]) {
    await page.keyboard.press("Escape");
    await expect.poll(() => clock(page)).toContain("Turn 4");
  }
});

test("chat and pings reach a side or everybody, and a spectator only looks on", async () => {
  const { hugh, anne, ben, links } = await threeFriends("cowpens", "Tarleton's horse", [
    "British",
    "Americans",
  ]);
  const watcher = await rig.page();
  await watcher.goto(links.watcher);
  await heading(watcher, "You are watching");
  await toTheTable(watcher);
  await expect.poll(() => company(hugh).innerText()).toContain("1 watching");

  await say(hugh, "Go round their left", "To my side");
  await say(hugh, "Good <b>luck</b>", "To all");
  await button(anne, "Chat, 2 unread").tap();
  expect(await chat(anne).innerText()).toContain("Hugh to the British only: Go round their left");
  await button(anne, "Close the chat").tap();
  await button(anne, "Chat").waitFor();
  await ben.reload();
  for (const page of [ben, watcher]) {
    await button(page, "Chat, 1 unread").click();
    expect(await chat(page).getByRole("listitem").filter({ hasText: "Hugh:" }).innerText()).toContain(
      "Good <b>luck</b>",
    );
    expect(await chat(page).innerText()).not.toContain("their left");
  }
  expect(await chat(watcher).getByRole("textbox").count()).toBe(0);

  await button(anne, "Point out a place").tap();
  const horse = await find(anne, /British cavalry/);
  await anne.touchscreen.tap(horse.x, horse.y);
  const ping = await hugh.locator(".ping", { hasText: "Anne, to your side" }).boundingBox();
  expect(nearest(ping ?? { x: 0, y: 0 }, await pieces(hugh, /British (?!commander)/)).unit).toBe(horse.unit);
  await button(hugh, "Close the chat").click();
  await select(hugh, await foremost(hugh));
  await hugh.keyboard.press("Shift+P");
  for (const page of [ben, watcher]) {
    await page.locator(".pings", { hasText: "Hugh" }).waitFor();
    expect(await page.locator(".pings").innerText()).not.toContain("Anne");
  }

  await hugh.keyboard.press("Escape");
  const { stand, start } = await advance(hugh);
  await expect.poll(() => place(watcher, stand)).not.toBe(start);
  await expect.poll(() => prompt(watcher)).toBe("Waiting for Hugh and Anne…");
  expect(await bar(watcher).getByRole("button").count()).toBe(0);
});

test("a lost link is replaced, the host keeps to his own seat, and a deleted game says so", async () => {
  const { hugh, ben, link } = await twoFriends();
  await hugh.goto(link);
  await heading(hugh, "This link is for somebody else");
  await button(hugh, "Keep my own place").click();
  await expect.poll(() => company(hugh).innerText()).toContain("Hugh you");

  await openChat(hugh);
  await button(hugh, "Invitations").click();
  await hugh.getByRole("region", { name: "Americans" }).getByText("Lost link").click();
  await button(hugh, "Make a new link").click();
  await heading(ben, "This link no longer works");
  await ben.reload();
  await heading(ben, "This link no longer works");
  await expect.poll(() => linkFor(hugh, "Americans")).not.toBe(link);
  const fresh = await linkFor(hugh, "Americans");
  await ben.goto(fresh);
  await openChat(ben);
  expect(new URL(ben.url()).hash).toBe("");
  await button(ben, "My name and link").click();
  await ben.getByRole("img", { name: "QR code for you" }).waitFor();
  expect(await linkFor(ben, "you")).toBe(fresh);

  await hugh.goto("/");
  await hugh
    .locator("li", { has: hugh.locator(`a[href="${link.split("#")[0]}"]`) })
    .getByText("Delete")
    .click();
  await hugh.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await heading(ben, "This game is gone");
});

test("the host puts a general in for a friend who has gone, and the friend takes his troops back", async () => {
  const { hugh, ben, link } = await twoFriends();
  await playUntil([hugh, ben], async (page) => page === ben);
  await openChat(hugh);
  await button(hugh, "Invitations").click();
  const offer = button(hugh, /^Not coming/);
  await hugh.getByText("Ben is here").waitFor();
  expect(await offer.count()).toBe(0);
  await ben.goto("about:blank");
  await offer.click();
  await button(hugh, "Put a general in").click();
  await chat(hugh).getByText("The host has put a general in for Ben").waitFor();
  await playUntil([hugh], async () => (await clock(hugh)).includes("Turn 2"));

  await ben.goto(link);
  await button(ben, "Roster").click();
  await button(ben, "Take the whole army back").click();
  await playUntil([hugh, ben], async (page) => page === ben);
});

test("a host with no seat watches two friends, and stays at the table when he replaces his own link", async () => {
  const hugh = await rig.page();
  await hugh.goto("/friends/cowpens");
  await hugh.getByRole("combobox").first().selectOption("A friend, by link");
  await button(hugh, "Begin, and invite your friends").click();
  const [old, british] = [await linkFor(hugh, "Spectators"), await linkFor(hugh, "British")];
  await hugh.getByRole("region", { name: "Spectators" }).getByText("Lost link").click();
  await button(hugh, "Make a new link").click();
  await expect.poll(() => linkFor(hugh, "Spectators")).not.toBe(old);
  await leaveInvitations(hugh);
  await join(await rig.page(), british, "");
  await expect.poll(() => prompt(hugh)).toBe("Waiting for the British…");
  expect(await bar(hugh).innerText()).toContain("You are watching");
});

test("the tab calls a player, who is shown once what he missed; and a rewind needs his consent", async () => {
  const { hugh, ben, link } = await twoFriends();
  const icon = (page: Page) => page.locator("link[rel=icon]").getAttribute("href");
  expect([await ben.title(), await icon(ben)]).toEqual(["Cowpens · Linstock", "/icon.svg"]);
  await openChat(ben);
  await ben.getByRole("switch", { name: "I am away" }).click();
  await ben.locator(".panel").getByRole("switch", { name: "I am away", checked: true }).waitFor();
  await ben.goto("about:blank");

  const { stand, start } = await advance(hugh);
  for (const _ of ["movement", "combat"]) {
    await settle(hugh);
    await carryOn(hugh);
  }
  await expect.poll(() => hugh.title()).toBe("Cowpens · Linstock");
  await ben.goto(link.split("#")[0] ?? "");
  await bar(ben).getByText("This happened while you were away").waitFor();
  expect([await ben.title(), await icon(ben)]).toEqual([
    "★ Your turn · Cowpens · Linstock",
    "/your-turn.svg",
  ]);
  await button(ben, "Skip").click();
  await ben.reload();
  expect(await prompt(ben)).not.toMatch(/^Watching/);

  const request = (page: Page) => page.getByRole("region", { name: "Request to rewind" });
  const ask = async (): Promise<void> => {
    await button(hugh, "Replay").click();
    await hugh.getByRole("slider").fill("1");
    await button(hugh, "Rewind to here").click();
    await button(hugh, "Ask them").click();
    await button(hugh, "Back to the game").click();
    await request(ben).getByText("Hugh asks to go back to Turn 1, British, movement").waitFor();
  };
  for (const [page, answer] of [
    [hugh, "Withdraw"],
    [ben, "Refuse"],
  ] as const) {
    await ask();
    await button(page, answer).click();
    for (const one of [hugh, ben]) await request(one).waitFor({ state: "detached" });
    expect(await place(hugh, stand)).not.toBe(start);
  }
  await ask();
  await button(ben, "Agree").click();
  await expect.poll(() => place(hugh, stand)).toBe(start);
  await expect.poll(() => prompt(ben)).toBe("Waiting for Hugh…");
});

test("play and chat go on where no socket gets through, and an order whose reply is lost is made once", async () => {
  const blocked = await rig.page();
  await blocked.routeWebSocket(/\/live$/, (socket) => socket.close());
  const { hugh, ben } = await twoFriends(blocked);
  await say(hugh, "Can you hear me?");
  await button(ben, "Chat, 1 unread").waitFor();
  await say(ben, "I can");
  await chat(hugh).getByText("I can").waitFor();
  await button(hugh, "Close the chat").click();

  let sent = 0;
  await hugh.route(/\/actions$/, async (route) => {
    sent++;
    await route.fetch();
    await route.abort();
  });
  const stand = await foremost(hugh);
  await carry(hugh, stand, { x: stand.x, y: stand.y - 30 });
  await letGo(hugh);
  for (const page of [hugh, ben])
    await expect.poll(() => dispatches(page).locator(".dispatch.move").count()).toBe(1);
  await hugh.getByText("The connection to Linstock is lost").waitFor({ state: "detached" });
  expect(sent).toBe(1);
});
