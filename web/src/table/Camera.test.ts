import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { distance } from "../map/geometry";
import type { Point } from "../wire";
import { Camera } from "./Camera";

function camera(size: Point): Camera {
  const made = new Camera({ width: 72, depth: 108 }, signal(180));
  made.size.value = size;
  made.showTable();
  return made;
}

const sees = (one: Camera, place: Point): boolean =>
  one.inWindow(place).every((at, axis) => at >= 0 && at <= (one.size.value[axis] ?? 0));

test("zooming keeps the place under the pointer", () => {
  const one = camera([1000, 800]);
  const place = one.onTable([420, 300]);
  one.zoomBy(2.5, [420, 300]);
  expect(distance(one.inWindow(place), [420, 300])).toBeCloseTo(0);
});

test("the table cannot be panned out of sight", () => {
  const one = camera([1000, 800]);
  one.pan([1e6, 1e6]);
  expect(sees(one, [72, 0])).toBe(true);
});

test("an army in two wings is shown by the larger, not by the gap between them", () => {
  const one = camera([390, 450]);
  const own: Point[] = [
    [36, 10],
    [34, 100],
    [38, 100],
  ];
  one.frame(own, own);
  expect(own.map((place) => sees(one, place))).toEqual([false, true, true]);
});

test("a small window keeps to the player's own army, and reveals the enemy on request", () => {
  const one = camera([390, 450]);
  const [own, enemy]: [Point, Point] = [
    [36, 100],
    [36, 10],
  ];
  one.frame([own, enemy], [own]);
  expect([sees(one, own), sees(one, enemy)]).toEqual([true, false]);
  one.reveal([enemy]);
  expect(sees(one, enemy)).toBe(true);
});

test("of two places too far apart for the window, the first is shown", () => {
  const one = camera([390, 300]);
  one.reveal([
    [36, 100],
    [36, 10],
  ]);
  expect(sees(one, [36, 100])).toBe(true);
});
