import { describe, expect, test } from "vitest";
import { cross, edges, nearest, sub } from "../map/geometry";
import type { Doc, Point, Token } from "../wire";
import { get, put } from "./doc";
import { fitted, scaled } from "./picture";
import { carried, intoLine } from "./pieces";
import { addCorner, closedLoop, featuresOf, moveCorner, onWater, removeCorner, simplified } from "./shapes";

const points = (...flat: number[]): Point[] =>
  flat.flatMap((x, nth): Point[] => (nth % 2 ? [] : [[x, flat[nth + 1] ?? 0]]));

const GROUND: Doc = {
  table: { width: 48, depth: 36 },
  terrain: [
    { kind: "woods", points: points(0, 0, 10, 0, 0, 10) },
    { kind: "stream", points: points(0, 20, 40, 20) },
    { kind: "building", at: [10, 10], size: [4, 2], facing: 90 },
  ],
};
const [WOOD, STREAM, HOUSE] = [0, 1, 2].map((nth) => ["terrain", nth]) as [[], [], []];
const cornersOf = (doc: Doc, path: []): unknown => get(doc, [...path, "points"]);

describe("outlines", () => {
  test("a corner is added halfway to the next, or carries a line on", () => {
    expect(cornersOf(addCorner(GROUND, WOOD, 2), WOOD)).toEqual(points(0, 0, 10, 0, 0, 10, 0, 5));
    expect(cornersOf(addCorner(GROUND, STREAM, 1), STREAM)).toEqual(points(0, 20, 40, 20, 60, 20));
  });

  test("an outline keeps enough corners, and keeps them near the table", () => {
    expect(removeCorner(GROUND, WOOD, 0)).toBe(GROUND);
    expect(removeCorner(addCorner(GROUND, STREAM, 0), STREAM, 1)).toEqual(GROUND);
    expect(cornersOf(moveCorner(GROUND, STREAM, 1, [500, 21.004]), STREAM)).toEqual(points(0, 20, 72, 21));
  });

  test("a turned rectangle is resized about its opposite corner", () => {
    // Turned to face right, its third corner is at [11, 8] and its first at [9, 12].
    expect(get(moveCorner(GROUND, HOUSE, 2, [12, 6]), HOUSE)).toEqual({
      kind: "building",
      at: [10.5, 9],
      size: [6, 3],
      facing: 90,
    });
  });

  test("a ford finds the water", () => {
    expect(onWater(GROUND, [12, 3])).toEqual([12, 20]);
    expect(onWater({ ...GROUND, terrain: [] }, [12, 3])).toBeUndefined();
  });

  test("ground that cannot be drawn is left out, and the rest kept within bounds", () => {
    const terrain = [
      { kind: "lava" },
      7,
      { kind: "hill", points: [[1, 1], "x"] },
      { kind: "road", points: points(0, 0, 1e12, 0) },
    ];
    expect(featuresOf({ ...GROUND, terrain })).toEqual([
      { kind: "road", figure: "line", name: null, width: 1, points: points(0, 0, 72, 0) },
    ]);
  });
});

describe("freehand", () => {
  const loop = (turns: number, drift: number): Point[] =>
    Array.from({ length: 200 }, (_, nth): Point => {
      const angle = (nth / 199) * turns * 2 * Math.PI;
      return [(8 + drift * angle) * Math.cos(angle), (5 + drift * angle) * Math.sin(angle)];
    });
  const crosses = (outline: Point[]): boolean => {
    const parts = ([a, b]: [Point, Point], [c, d]: [Point, Point]): boolean =>
      cross(sub(b, a), sub(c, a)) * cross(sub(b, a), sub(d, a)) < -1e-9;
    const sides = edges(outline, true);
    return sides.some((one) => sides.some((other) => parts(one, other) && parts(other, one)));
  };

  test("a stroke comes down to a few corners that stay near it", () => {
    const corners = simplified(loop(0.9, 0), 0.2);
    expect(corners.length).toBeLessThan(20);
    expect(Math.max(...loop(0.9, 0).map((at) => nearest(corners, at).gap))).toBeLessThanOrEqual(0.2);
  });

  test.each([0.05, -0.05])(
    "a loop that runs on past its start, drifting by %f, does not cross itself",
    (drift) => {
      const outline = simplified(closedLoop(loop(1.15, drift), 0.8), 0.15);
      expect(crosses(outline)).toBe(false);
      expect(outline.length).toBeGreaterThan(8);
    },
  );
});

describe("stands", () => {
  const stand = (x: number, y: number, facing: number, depth = 1.5): Token =>
    ({ pose: { x, y, facing }, stand: { width: 3, depth }, stands: [[0, 0]], symbol: "infantry" }) as Token;

  test("one that is let go beside a friend comes into line with its front", () => {
    const [x, y] = intoLine(stand(20, 5, 0, 3), [-6.8, 4], [stand(10, 10, 0)], 0.5);
    expect([13.2 + x, 9 + y].map((one) => one.toFixed(2))).toEqual(["13.05", "9.25"]);
    expect(intoLine(stand(20, 5, 0, 3), [-6.8, 4], [stand(10, 10, 45)], 0.5)).toEqual([0, 0]);
  });

  test("a piece follows its entry before the server has answered, unless that is now another's", () => {
    const path = ["sides", 0, "commands", 0, "units", 0];
    const was = put({}, path, { name: "Foot", at: [10, 10] });
    const piece = { path, token: stand(10, 12, 0) };
    const { pose } = carried(piece, was, put(was, path, { name: "Foot", at: [20, 10], facing: 90 })).token;
    expect([pose.x, pose.y, pose.facing].map(Math.round)).toEqual([22, 10, 90]);
    expect(carried(piece, was, put(was, path, { name: "Horse", at: [20, 10] }))).toBe(piece);
  });
});

describe("the picture", () => {
  const picture = { file: "a", at: [30, 20] as Point, width: 40, aspect: 0.5, turn: 0, strength: 1 };

  test("fits the table whichever way it is turned", () => {
    expect(fitted(picture, { width: 48, depth: 36 })).toMatchObject({ at: [24, 18], width: 48 });
    expect(fitted({ ...picture, turn: 90 }, { width: 48, depth: 36 }).width).toBeCloseTo(36);
  });

  test("is scaled by two places and the distance between them", () => {
    expect(
      scaled(
        picture,
        [
          [10, 10],
          [13, 14],
        ],
        10,
        [10, 10],
      ),
    ).toMatchObject({ at: [50, 30], width: 80 });
    expect(
      scaled(
        picture,
        [
          [10, 10],
          [10, 10],
        ],
        10,
        [10, 10],
      ),
    ).toBe(picture);
  });
});
