import { expect, test } from "vitest";
import { beat, event, token } from "../../tests/samples";
import { chapters, deckAt, passage, poseAlong, tableAfter } from "./history";

const path = [
  { x: 0, y: 0, facing: 0 },
  { x: 0, y: 4, facing: 0 },
];
const march = (unit: number, command: number) =>
  beat({
    seat: 1,
    events: [event("move", { trail: { unit, path } })],
    tokens: [token(unit, 40 * command, 4, { command })],
  });

test("the table at any beat is the sum of those before it", () => {
  const beats = [beat({ tokens: [token(0, 0, 0), token(1, 5, 0)] }), march(0, 0), beat({ gone: [1] })];
  const places = (count: number) => tableAfter(beats, count).map(({ unit, pose }) => [unit, pose.y]);
  expect(places(1)).toEqual([
    [0, 0],
    [1, 0],
  ]);
  expect(places(3)).toEqual([[0, 4]]);
});

test("a command marches together, and a distant one after it", () => {
  const { scenes, to } = passage([march(0, 0), march(1, 0), march(2, 1)], 0);
  expect(to).toBe(2);
  expect(scenes.map((scene) => scene.length)).toEqual([2]);
});

test("a stand that moves twice is seen to make both moves", () => {
  expect(passage([march(0, 0), march(0, 0)], 0).scenes).toHaveLength(2);
});

test("a roll is shown with its effects, and a flight after them", () => {
  const events = [
    event("fire"),
    event("effect"),
    event("test"),
    event("effect", { trail: { unit: 0, path } }),
  ];
  const { scenes } = passage([beat({ events })], 0);
  expect(scenes.map((scene) => scene.map(({ kind }) => kind))).toEqual([
    ["fire", "effect"],
    ["test"],
    ["effect"],
  ]);
});

test("tests are shown four at a time, but a rout by itself", () => {
  const passed = beat({ events: [event("test")] });
  const routed = beat({ events: [event("test"), event("effect", { trail: { unit: 0, path } })] });
  expect(passage(Array(6).fill(passed), 0)).toMatchObject({ to: 4, scenes: [{ length: 4 }] });
  expect(passage([passed, routed], 0).to).toBe(1);
});

test("a piece turns the short way round and ends where its path does", () => {
  const pivot = [350, 20].map((facing) => ({ x: 0, y: 0, facing }));
  expect(poseAlong(pivot, 0.5)?.facing).toBeCloseTo(365);
  expect(poseAlong(path, 0.25)).toEqual({ x: 0, y: 1, facing: 0 });
  expect(poseAlong(path, 1)).toEqual(path[1]);
});

test("each side's turn is a chapter", () => {
  const at = (turn: number, side: 0 | 1, phase: string) => beat({ clock: { turn, turns: 6, side, phase } });
  const found = chapters([at(1, 0, "move"), at(1, 0, "fire"), at(1, 1, "move"), at(2, 1, "move")]);
  expect(found.map(({ from, to }) => [from, to])).toEqual([
    [0, 2],
    [2, 3],
    [3, 4],
  ]);
});

test("the deck is played back card by card, and is whole again in a new turn", () => {
  const drawn = (turn: number, card: string) =>
    beat({ clock: { turn, turns: 6, side: 0, phase: "cards", card } });
  const beats = [drawn(1, "A"), drawn(1, "K"), drawn(2, "K")];
  const deck = ["A", "K"].map((face) => ({ face, label: face, side: null, state: "played" as const }));
  expect([0, 1, 2].map((cursor) => deckAt(deck, beats, cursor).map(({ state }) => state))).toEqual([
    ["in-play", "in-deck"],
    ["played", "in-play"],
    ["in-deck", "in-play"],
  ]);
  expect(chapters(beats)).toHaveLength(3);
});
