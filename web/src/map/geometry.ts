import type { Point } from "../wire";

export type Box = { left: number; top: number; right: number; bottom: number };

/** A place on a curve, and the curve's direction there. */
export type Station = { at: Point; along: Point };

export const add = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const sub = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Point, by: number): Point => [a[0] * by, a[1] * by];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a: Point, b: Point, share: number): Point => add(a, times(sub(b, a), share));
export const step = (from: Point, way: Point, by: number): Point => add(from, times(way, by));
export const square = (a: Point): Point => [a[1], -a[0]];
export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export function unit(a: Point): Point {
  const length = Math.hypot(a[0], a[1]);
  return length > 1e-9 ? times(a, 1 / length) : [0, 1];
}

/** One inch in the direction of a facing, on the table. */
export function toward(facing: number): Point {
  const angle = (facing * Math.PI) / 180;
  return [Math.sin(angle), Math.cos(angle)];
}

export const bearing = (way: Point): number => (Math.atan2(way[0], way[1]) * 180) / Math.PI;

/** The same angle between -180 and 180. */
export function signed(angle: number): number {
  const turned = ((angle % 360) + 360) % 360;
  return turned > 180 ? turned - 360 : turned;
}

/** Turns an offset clockwise, as seen on the table. */
export function turned(offset: Point, by: number): Point {
  const [sin, cos] = toward(by);
  return add(times(offset, cos), times(square(offset), sin));
}

export function bounds(points: Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export const middle = (box: Box): Point => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

export const grown = (box: Box, by: number): Box => ({
  left: box.left - by,
  top: box.top - by,
  right: box.right + by,
  bottom: box.bottom + by,
});

export const holds = (box: Box, [x, y]: Point): boolean =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

export function edges(points: Point[], closed: boolean): [Point, Point][] {
  const ends = closed ? [...points.slice(1), ...points.slice(0, 1)] : points.slice(1);
  return ends.map((end, nth) => [points[nth] ?? end, end]);
}

export const lengthOf = (points: Point[], closed = false): number =>
  edges(points, closed).reduce((sum, [a, b]) => sum + distance(a, b), 0);

export const signedArea = (outline: Point[]): number =>
  edges(outline, true).reduce((sum, [a, b]) => sum + cross(a, b), 0) / 2;

/** Where a level line at `y` enters and leaves an outline, from left to right. */
export function spans(outline: Point[], y: number): [number, number][] {
  const cuts = edges(outline, true)
    .filter(([a, b]) => a[1] > y !== b[1] > y)
    .map(([a, b]) => a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]))
    .sort((a, b) => a - b);
  return cuts.flatMap((x, nth): [number, number][] => (nth % 2 ? [[cuts[nth - 1] ?? x, x]] : []));
}

export const inside = (outline: Point[], [x, y]: Point): boolean =>
  spans(outline, y).some(([from, to]) => x >= from && x <= to);

/** The nearest place on a line, and how far off it is. */
export function nearest(points: Point[], to: Point, closed = false): Station & { gap: number } {
  let best = { at: to, along: [1, 0] as Point, gap: Infinity };
  for (const [a, b] of edges(points, closed)) {
    const along = unit(sub(b, a));
    const at = step(a, along, clamp(dot(sub(to, a), along), 0, distance(a, b)));
    const gap = distance(at, to);
    if (gap < best.gap) best = { at, along, gap };
  }
  return best;
}

/** Evenly spaced places along a line. */
export function stations(points: Point[], spacing: number, closed = false): Station[] {
  const found: Station[] = [];
  let next = spacing / 2;
  for (const [a, b] of edges(points, closed)) {
    const length = distance(a, b);
    const along = unit(sub(b, a));
    for (; next <= length; next += spacing) found.push({ at: step(a, along, next), along });
    next -= length;
  }
  return found;
}

/** The furthest that a drawn curve strays from the straight lines that the rules measure to. */
export const STRAY = 0.35;

/** A curve through every point. */
export function smooth(points: Point[], closed: boolean): Point[] {
  const sides = edges(points, closed);
  const ways = sides.map(([a, b]) => unit(sub(b, a)));
  const wayOf = (nth: number): Point | undefined => (closed ? ways.at(nth % ways.length) : ways[nth]);
  const curve = sides.flatMap(([a, b], nth) => {
    const way = unit(sub(b, a));
    const length = distance(a, b);
    const handle = (neighbour: Point | undefined): Point => {
      const tangent = unit(add(way, neighbour ?? way));
      // A cubic strays by at most three quarters of its handles' offset.
      return times(tangent, Math.min(length / 3, STRAY / 0.75 / Math.abs(cross(tangent, way))));
    };
    const [p, q] = [add(a, handle(wayOf(nth - 1))), sub(b, handle(wayOf(nth + 1)))];
    const pieces = clamp(Math.ceil(length / 0.4), 1, 16);
    return Array.from({ length: pieces }, (_, piece) => {
      const t = piece / pieces;
      const mid = between(p, q, t);
      return between(between(between(a, p, t), mid, t), between(mid, between(q, b, t), t), t);
    });
  });
  return closed ? curve : [...curve, ...points.slice(-1)];
}

export const fine = (value: number): number => Math.round(value * 1000) / 1000;

/** SVG path data. */
export const path = (points: Point[], closed = false): string =>
  points.length ? `M${points.map(([x, y]) => `${fine(x)} ${fine(y)}`).join("L")}${closed ? "Z" : ""}` : "";

/** The angle at which SVG lays something along a direction. */
export const slope = (along: Point): number => (Math.atan2(along[1], along[0]) * 180) / Math.PI;

/** The direction of an outline's longest side, which furrows and roofs follow. */
export function lie(outline: Point[]): number {
  const [longest] = edges(outline, true).sort((a, b) => distance(...b) - distance(...a));
  return longest ? slope(sub(longest[1], longest[0])) : 0;
}

export const placed = ([x, y]: Point, angle = 0, scale = 1): string =>
  `translate(${fine(x)} ${fine(y)})${angle ? ` rotate(${fine(angle)})` : ""}${scale === 1 ? "" : ` scale(${fine(scale)})`}`;

/** The area that two boxes share. */
export const overlap = (a: Box, b: Box): number =>
  Math.max(Math.min(a.right, b.right) - Math.max(a.left, b.left), 0) *
  Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);
