import { expect, test } from "vitest";
import type { Position } from "./Game";
import { firstMissed } from "./seen";

/** The table is laid, seat 0 gives an order, his general another, and seat 1 two more. */
const position = (seat: number | null): Position =>
  ({
    state: { seat },
    cuts: 2,
    beats: [null, 0, 0, 1, 1].map((by, nth) => ({ seat: by, by_hand: by !== null && nth !== 2 })),
  }) as Position;

test("a player catches up from the later of his last look and his last order by hand", () => {
  expect(firstMissed(position(0), undefined)).toBe(2);
  expect(firstMissed(position(0), { beats: 4, cuts: 2 })).toBe(4);
  expect(firstMissed(position(1), { beats: 2, cuts: 2 })).toBe(5);
  expect(firstMissed(position(2), undefined)).toBe(1);
  const unbegun = { ...position(0), beats: Array(3).fill({ seat: null }) };
  expect(firstMissed(unbegun, undefined)).toBe(3);
});

test("a look from before a rewind does not count, and a new spectator has missed nothing", () => {
  expect(firstMissed(position(0), { beats: 4, cuts: 1 })).toBe(2);
  expect(firstMissed(position(null), undefined)).toBe(5);
  expect(firstMissed(position(null), { beats: 3, cuts: 2 })).toBe(3);
});
