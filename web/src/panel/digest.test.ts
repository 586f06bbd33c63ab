import { expect, test } from "vitest";
import { beat, event, ROLLS } from "../../tests/samples";
import type { Beat, Card, Dispatch } from "../wire";
import { digest, episodes } from "./digest";

const name = (unit: number): string => `Unit ${unit}`;
const told = (kind: Dispatch["kind"], words: string, ...units: number[]): Dispatch =>
  event(kind, { text: `${name(units[0] ?? 0)} ${words}`, units });
const read = (beats: Beat[], cards: Card[] = []): string[][] =>
  digest(episodes(beats, 0, beats.length, cards), name).map((run) => run.map((item) => item.event.text));
const lines = (...beats: Dispatch[][]): string[][] =>
  read(beats.map((events) => beat({ events, seat: null })));

test("marches are folded, but never a charge", () => {
  const marches = [1, 2, 3].map((unit) => [told("move", `moves ${unit}″`, unit)]);
  expect(lines(...marches, [told("move", "charges", 4, 9)])).toEqual([
    ["Unit 4 charges"],
    ["Unit 3 moves 3″", "Unit 2 moves 2″", "Unit 1 moves 1″"],
  ]);
});

test("effects are folded only if they say the same", () => {
  const still = [1, 2, 3].map((unit) => told("effect", "is stationary", unit));
  expect(lines([...still, told("effect", "routs", 4)]).map((run) => run.length)).toEqual([3, 1]);
});

test("a roll comes before its effect, though the latest beat is first", () => {
  expect(
    lines([told("test", "passes", 1)], [told("test", "fails", 2)], [told("effect", "routs", 2)]),
  ).toEqual([["Unit 2 fails"], ["Unit 2 routs"], ["Unit 1 passes"]]);
});

test("a shot and the reactions to it are told in order, and the next order is not one of them", () => {
  const beats = [
    beat({ seat: 0, events: [told("fire", "fires", 1, 9)] }),
    beat({ seat: null, events: [told("test", "reacts", 9)] }),
    beat({ seat: 1, events: [told("test", "obeys", 9)] }),
    beat({ seat: null, events: [told("fire", "fires back", 9, 1)] }),
    beat({ seat: 0, events: [told("fire", "fires", 2, 9)] }),
  ];
  expect(read(beats).flat()).toEqual([
    "Unit 2 fires",
    "Unit 1 fires",
    "Unit 9 reacts",
    "Unit 9 obeys",
    "Unit 9 fires back",
  ]);
});

test("the draw of a card is left to its heading, but a roll for the turn is told", () => {
  const events = ["Lots", "2♥: The guns"].map((text) => event("turn", { text, units: [], working: ROLLS }));
  const cards: Card[] = [{ face: "2♥", label: "The guns", side: 0, state: "in-play" }];
  expect(read([beat({ seat: null, events })], cards)).toEqual([["Lots"]]);
});
