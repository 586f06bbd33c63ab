// The outlines of terrain and deployment zones: reading, drawing and reshaping them.

import { add, between, clamp, distance, nearest, sub, turned } from "../map/geometry";
import { WATERS } from "../map/survey";
import type { Doc, Feature, Point, Size } from "../wire";
import {
  entries,
  numberAt,
  type Path,
  pointAt,
  pointsAt,
  put,
  tableAt,
  tableOf,
  textAt,
  tidied,
  tidy,
} from "./doc";
import { isKind, KINDS, OVERHANG } from "./kinds";
import { cornersOf, members, sortOf } from "./things";

/** A `box` is given by its centre and size, and stays a rectangle. */
export type Shape = { points: Point[]; closed: boolean; box: boolean };

const BOX: Point[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const SMALLEST_BOX = 0.25;

export const fewestCorners = (closed: boolean): number => (closed ? 3 : 2);

export const inBounds = ([x, y]: Point, { width, depth }: Size, margin = 0): Point =>
  tidied([clamp(x, -margin, width + margin), clamp(y, -margin, depth + margin)]);

export function boxCorners(at: Point, [width, depth]: Point, facing: number): Point[] {
  return BOX.map(([x, y]) => add(at, turned([(x * width) / 2, (y * depth) / 2], facing)));
}

/** The outline of a zone, an area or a line. */
export function shapeOf(doc: Doc, path: Path): Shape | undefined {
  const sort = sortOf(path);
  const kind = textAt(doc, [...path, "kind"]);
  const figure = isKind(kind) ? KINDS[kind].figure : "area";
  if ((sort !== "feature" && sort !== "zone") || figure === "crossing") return undefined;
  const [at, size] = [pointAt(doc, [...path, "at"]), pointAt(doc, [...path, "size"])];
  if (at && size) {
    return { points: boxCorners(at, size, numberAt(doc, [...path, "facing"]) ?? 0), closed: true, box: true };
  }
  const points = pointsAt(doc, cornersOf(path));
  return points.length ? { points, closed: figure === "area", box: false } : undefined;
}

/** A feature as it is engraved, unless it is past drawing. */
export function featureOf(doc: Doc, path: Path): Feature | undefined {
  const kind = textAt(doc, [...path, "kind"]);
  if (!isKind(kind)) return undefined;
  const { figure, width: usual } = KINDS[kind];
  const at = pointAt(doc, [...path, "at"]);
  const given = figure === "crossing" ? at && [at] : shapeOf(doc, path)?.points;
  const table = tableOf(doc);
  const points = (given ?? [])
    .map((point) => inBounds(point, table, OVERHANG))
    .filter((point, nth, all) => !nth || distance(point, all[nth - 1] ?? point) > 0);
  if (points.length < (figure === "crossing" ? 1 : fewestCorners(figure === "area"))) return undefined;
  const width = figure === "area" ? 0 : clamp(numberAt(doc, [...path, "width"]) ?? usual, 0.1, table.width);
  return { kind, figure, name: textAt(doc, [...path, "name"]) || null, points, width };
}

export const featuresOf = (doc: Doc): Feature[] =>
  entries(doc, ["terrain"]).flatMap((path) => featureOf(doc, path) ?? []);

export function moveCorner(doc: Doc, path: Path, nth: number, to: Point): Doc {
  const shape = shapeOf(doc, path);
  if (!shape?.points[nth]) return doc;
  if (!shape.box)
    return put(doc, cornersOf(path), shape.points.with(nth, inBounds(to, tableOf(doc), OVERHANG)));
  const opposite = shape.points[(nth + 2) % 4] ?? to;
  const [x, y] = turned(sub(to, opposite), -(numberAt(doc, [...path, "facing"]) ?? 0));
  const size = tidied([Math.max(Math.abs(x), SMALLEST_BOX), Math.max(Math.abs(y), SMALLEST_BOX)]);
  const at = inBounds(between(opposite, to, 0.5), tableOf(doc));
  return put(put(doc, [...path, "size"], size), [...path, "at"], at);
}

/** A rectangle as a list of corners, which can then go anywhere. */
export function unboxed(doc: Doc, path: Path): Doc {
  const shape = shapeOf(doc, path);
  if (!shape?.box) return doc;
  const bare = ["at", "size", "facing"].reduce((next, key) => put(next, [...path, key], undefined), doc);
  return put(bare, cornersOf(path), shape.points.map(tidied));
}

/** Halfway from the `nth` corner to the next; past the end of a line, it carries the line on. */
export function addCorner(doc: Doc, path: Path, nth: number): Doc {
  const { points = [], closed } = shapeOf(doc, path) ?? {};
  const [from, next] = [points[nth], points[closed ? (nth + 1) % points.length : nth + 1]];
  if (!from) return doc;
  const at = next ? between(from, next, 0.5) : between(from, points[nth - 1] ?? from, -0.5);
  const corners = points.toSpliced(nth + 1, 0, inBounds(at, tableOf(doc), OVERHANG));
  return put(unboxed(doc, path), cornersOf(path), corners.map(tidied));
}

export const hasSpareCorner = ({ points, closed }: Shape): boolean => points.length > fewestCorners(closed);

export function removeCorner(doc: Doc, path: Path, nth: number): Doc {
  const shape = shapeOf(doc, path);
  if (!shape || !hasSpareCorner(shape)) return doc;
  return put(unboxed(doc, path), cornersOf(path), shape.points.toSpliced(nth, 1).map(tidied));
}

/** The few corners of a freehand stroke that keep it within `slack` of where it went. */
export function simplified(stroke: Point[], slack: number): Point[] {
  const [first, last] = [stroke[0], stroke.at(-1)];
  if (!first || !last || stroke.length < 3) return stroke;
  const gaps = stroke.map((at) => nearest([first, last], at).gap);
  const worst = gaps.indexOf(Math.max(...gaps));
  if ((gaps[worst] ?? 0) <= slack) return [first, last];
  return [
    ...simplified(stroke.slice(0, worst + 1), slack).slice(0, -1),
    ...simplified(stroke.slice(worst), slack),
  ];
}

/** A hand that draws a loop runs on past its start, and an outline may not cross itself. */
export function closedLoop(stroke: Point[], reach: number): Point[] {
  const gaps = stroke.map((at) => distance(at, stroke[0] ?? at));
  const farthest = gaps.indexOf(Math.max(...gaps));
  const opening = stroke.slice(0, Math.max(Math.floor(farthest / 2), 2));
  const home = stroke.findIndex((at, nth) => nth > farthest && nearest(opening, at).gap < reach);
  const end = stroke[home];
  if (!end) return stroke;
  const joins = opening.map((at) => distance(at, end));
  return stroke.slice(joins.indexOf(Math.min(...joins)), home);
}

/** The nearest place on a stream or river, where a ford or a bridge must be. */
export function onWater(doc: Doc, at: Point): Point | undefined {
  const waters = featuresOf(doc).filter(({ kind }) => WATERS.includes(kind));
  const [best] = waters.map(({ points }) => nearest(points, at)).sort((a, b) => a.gap - b.gap);
  return best && inBounds(best.at, tableOf(doc));
}

/** A bare roster on a table: its troops in a heap to be drawn up, and the rest in rows to be dragged into place. */
export function tabled(doc: Doc): Doc {
  const table = { width: 72, depth: 48 };
  const across = (list: string, nth: number): number =>
    tidy(((nth + 1) * table.width) / (entries(doc, [list]).length + 1));
  let next = put(doc, ["table"], table);
  for (const path of members(doc, entries(doc, ["sides"]))) next = put(next, [...path, "at"], [36, 24]);
  for (const [nth, path] of entries(doc, ["objectives"]).entries()) {
    next = put(next, [...path, "at"], [across("objectives", nth), 28]);
  }
  for (const [nth, path] of entries(doc, ["terrain"]).entries()) {
    const kind = textAt(doc, [...path, "kind"]);
    const x = across("terrain", nth);
    const figure = {
      area: { points: boxCorners([x, 22], [5, 4], 0).map(tidied) },
      line: { points: [x - 3, x + 3].map((end) => tidied([end, 22])) },
      crossing: { at: [x, 22] },
    }[isKind(kind) ? KINDS[kind].figure : "area"];
    next = put(next, path, { ...tableAt(doc, path), ...figure });
  }
  return next;
}
