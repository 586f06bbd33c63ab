import { expect, test } from "vitest";
import type { Command } from "../wire";
import { allot, dealt, leaderOf } from "./shares";

const COMMANDS: Command[] = [
  { name: "Army", side: 0, under: null },
  { name: "Left", side: 0, under: 0 },
  { name: "Horse", side: 0, under: 1 },
  { name: "Right", side: 0, under: 0 },
  { name: "Van", side: 1, under: null },
  { name: "Rear", side: 1, under: null },
];

test("a command takes those under it to its leader, and a side with one leader is not shared out", () => {
  const lots = allot(COMMANDS, [
    { leader: "human", given: { 1: "friend 1", 3: "veteran" } },
    { leader: "regular", given: { 4: "friend 2", 5: "friend 2" } },
  ]);
  expect(lots.leaders).toEqual(["human", "friend 1", "veteran", "friend 2"]);
  expect(lots.players).toEqual([
    [
      { player: "human", commands: [0] },
      { player: "human", commands: [1, 2] },
      { player: "veteran", commands: [3] },
    ],
    "human",
  ]);
});

test("commands are numbered as they will be without the absent", () => {
  const { players } = allot(
    COMMANDS,
    [
      { leader: "friend 1", given: { 1: "friend 2" } },
      { leader: "friend 1", given: { 5: "friend 2" } },
    ],
    [1, 2],
  );
  expect(players).toEqual([
    "human",
    [
      { player: "human", commands: [2] },
      { player: "human", commands: [3] },
    ],
  ]);
});

test("a side is dealt out so that every player has a command", () => {
  const own = [0, 1, 2, 3];
  const hands = (players: number) =>
    own.map((id) => leaderOf(COMMANDS, dealt(COMMANDS, own, players), id).at(-1)).join("");
  expect([1, 2, 3, 4].map(hands)).toEqual(["1111", "1122", "1123", "1234"]);
});
