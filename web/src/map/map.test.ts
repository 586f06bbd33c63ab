import { describe, expect, test } from "vitest";
import { TERRAIN, token } from "../../tests/samples";
import type { Point } from "../wire";
import { outline, tokenAt } from "./footprint";
import { distance, inside, nearest, STRAY, smooth } from "./geometry";
import { groundAt } from "./ground";
import { discsOf, marksAlone, marksOf, onTab } from "./marks";
import { chance, scatter } from "./scatter";
import { Sheet } from "./sheet";

describe("a smoothed line", () => {
  const luck = chance(7);
  const lines = Array.from({ length: 40 }, () =>
    Array.from({ length: 6 }, (): Point => [luck() * 60, luck() * 60]),
  );

  test.each([false, true])(
    "passes through its points and stays close to the ruled line (closed: %s)",
    (closed) => {
      for (const points of lines) {
        const curve = smooth(points, closed);
        for (const point of points) expect(nearest(curve, point, closed).gap).toBeLessThan(1e-6);
        for (const at of curve) expect(nearest(points, at, closed).gap).toBeLessThanOrEqual(STRAY + 1e-6);
      }
    },
  );

  test("survives doubling straight back", () => {
    const curve = smooth(
      [
        [0, 0],
        [5, 0],
        [0, 0],
      ],
      false,
    );
    expect(curve.flat().every(Number.isFinite)).toBe(true);
  });
});

describe("the sheet", () => {
  const table = { width: 48, depth: 72 };

  test.each([
    [0, [24, 0], [24, 72]],
    [180, [24, 72], [24, 72]],
    [90, [0, 36], [36, 48]],
    [270, [48, 36], [36, 48]],
  ] as [number, Point, Point][])(
    "puts the home edge of an army facing %d at the bottom",
    (up, home, drawn) => {
      const sheet = new Sheet(table, up);
      expect(distance(sheet.draw(home), drawn)).toBeCloseTo(0);
      expect(sheet.angle(up)).toBeCloseTo(0);
    },
  );

  test.each([0, 90, 180, 270])("finds the place under a drawn point, turned %d", (up) => {
    const sheet = new Sheet(table, up, 17);
    expect(distance(sheet.onTable(sheet.draw([5, 9])), [5, 9])).toBeCloseTo(0);
  });
});

describe("a footprint", () => {
  const line = token(0, 10, 10, {
    stands: [
      [-3, 0],
      [0, 0],
      [3, 0],
    ],
    pose: { x: 10, y: 10, facing: 90 },
  });

  test("takes in every stand, turned as it faces", () => {
    expect(outline(line)).toEqual({ width: 9, depth: 1.5 });
    expect(tokenAt([line], [10, 14], 0)).toBe(line);
    expect(tokenAt([line], [14, 10], 0)).toBeUndefined();
  });

  test("is found within a finger's slack", () => {
    expect(tokenAt([line], [11, 10], 0)).toBeUndefined();
    expect(tokenAt([line], [11, 10], 0.5)).toBe(line);
  });

  test("has a tab behind its left, by which it can be picked too", () => {
    const tab = marksAlone(line, 20)?.tab;
    expect(onTab(line, tab, [8.9, 14], 20)).toBe(true);
    expect(onTab(line, tab, [8.9, 6], 20)).toBe(false);
  });

  test("keeps its tab and badges off a commander behind it, wherever he is", () => {
    const badge = { mark: "1", label: "a wound", tone: "plain", rule: "" } as const;
    const marked = { ...line, badges: [badge, badge, badge, badge] };
    for (const y of [6, 8, 10, 12, 14]) {
      const leader = token(1, 8.8, y, { symbol: "commander", stand: { width: 0.9, depth: 0.9 } });
      const marks = marksOf([marked, leader], 14).get(marked.unit);
      const discs = marks ? discsOf(marked, marks, 14) : [];
      expect(marks?.badges).toHaveLength(4);
      expect(Math.min(...discs.map(({ at }) => distance(at, [8.8, y]))), `at ${y}`).toBeGreaterThan(0.7);
    }
  });

  test("gives way to a commander on top of it", () => {
    const leader = token(1, 10.6, 10, { symbol: "commander", stand: { width: 1.5, depth: 1.5 } });
    expect(tokenAt([line, leader], [10, 10], 0)).toBe(leader);
  });
});

test("an orchard's trees keep to a concave outline", () => {
  const ell: Point[] = [
    [0, 0],
    [20, 0],
    [20, 5],
    [5, 5],
    [5, 20],
    [0, 20],
  ];
  const trees = scatter(ell, { left: 0, top: 0, right: 50, bottom: 50 }, 1, 0, chance(1));
  expect(trees.length).toBeGreaterThan(150);
  expect(trees.filter((at) => !inside(ell, at))).toEqual([]);
});

test("the ground under the pointer is named, with its height", () => {
  const unnamed = TERRAIN.map((feature) => ({ ...feature, name: null }));
  expect(groundAt(unnamed, [23.5, 18])).toBe("ford, river");
  expect(groundAt([...unnamed, ...unnamed], [5, 35])).toBe("hill, 2 contours up");
  expect(groundAt(unnamed, [1, 1])).toBe("");
});
