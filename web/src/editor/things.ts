// What can be selected, and so moved, turned, copied and removed. Each is known by its path in the file.

import { capital } from "../common/words";
import { add, bounds, clamp, middle, sub, turned } from "../map/geometry";
import { kindWords } from "../map/ground";
import type { Doc, Point, Size } from "../wire";
import { commandsUnder, facingOf, piecesOf, removeCommand, usualFacing } from "./armies";
import {
  append,
  entries,
  get,
  keyOf,
  type Made,
  numberAt,
  type Path,
  pointAt,
  pointsAt,
  put,
  putTidily,
  tableAt,
  tableOf,
  textAt,
  tidied,
  tidy,
} from "./doc";
import { OVERHANG } from "./kinds";

export type Sort = "feature" | "label" | "objective" | "side" | "zone" | "command" | "leader" | "unit";

const SORTS: Record<string, Sort | undefined> = {
  "terrain #": "feature",
  "labels #": "label",
  "objectives #": "objective",
  "sides #": "side",
  "sides # deployment": "zone",
  "sides # commands #": "command",
  "sides # commands # leader": "leader",
  "sides # commands # units #": "unit",
};

export const sortOf = (path: Path): Sort | undefined =>
  SORTS[path.map((step) => (typeof step === "number" ? "#" : step)).join(" ")];

export const isPiece = (path: Path): boolean => sortOf(path) === "unit" || sortOf(path) === "leader";

/** The smallest thing in the file that a path leads into. */
export function ownerOf(doc: Doc, path: Path): Path | undefined {
  if (!path.length) return undefined;
  return sortOf(path) && get(doc, path) !== undefined ? path : ownerOf(doc, path.slice(0, -1));
}

export function nameOf(doc: Doc, path: Path): string {
  const sort = sortOf(path);
  if (sort === "zone") return `Deployment zone of the ${nameOf(doc, path.slice(0, 2))}`;
  const name = textAt(doc, [...path, sort === "label" ? "text" : "name"]);
  if (name) return name;
  return (sort === "feature" && capital(kindWords(textAt(doc, [...path, "kind"])))) || `Unnamed ${sort}`;
}

/** Where a thing keeps its list of corners, if it has one. */
export const cornersOf = (path: Path): Path => (sortOf(path) === "zone" ? path : [...path, "points"]);

/** What moves with a selection: a side or a command stands for all its pieces, and those under it. */
export function members(doc: Doc, selection: Path[]): Path[] {
  const all = selection.flatMap((path) => {
    const sort = sortOf(path);
    if (sort !== "side" && sort !== "command") return [path];
    const commands = sort === "side" ? entries(doc, [...path, "commands"]) : commandsUnder(doc, path);
    return commands.flatMap((command) => piecesOf(doc, command));
  });
  return [...new Map(all.map((path) => [keyOf(path), path])).values()];
}

export function placesOf(doc: Doc, path: Path): Point[] {
  const at = pointAt(doc, [...path, "at"]);
  return at ? [at] : pointsAt(doc, cornersOf(path));
}

export const centre = (doc: Doc, paths: Path[]): Point =>
  middle(bounds(paths.flatMap((path) => placesOf(doc, path))));

function placed(doc: Doc, path: Path, place: (from: Point) => Point): Doc {
  const at = pointAt(doc, [...path, "at"]);
  if (at) return put(doc, [...path, "at"], tidied(place(at)));
  const corners = pointsAt(doc, cornersOf(path));
  return corners.length ? put(doc, cornersOf(path), corners.map(place).map(tidied)) : doc;
}

/** Moves things together, no farther than keeps them all in bounds. What is out already may come back. */
export function moved(doc: Doc, paths: Path[], by: Point): Doc {
  const { width, depth } = tableOf(doc);
  const shift = paths.reduce<Point>(([x, y], path) => {
    const box = bounds(placesOf(doc, path));
    const margin = pointAt(doc, [...path, "at"]) ? 0 : OVERHANG;
    return [
      clamp(x, Math.min(-margin - box.left, 0), Math.max(width + margin - box.right, 0)),
      clamp(y, Math.min(-margin - box.top, 0), Math.max(depth + margin - box.bottom, 0)),
    ];
  }, by);
  return paths.reduce((next, path) => placed(next, path, (from) => add(from, shift)), doc);
}

const compass = (degrees: number): number => tidy(((degrees % 360) + 360) % 360) % 360;

/** Turns things clockwise about their middle. A facing that the file need not state is left out. */
export function wheeled(doc: Doc, paths: Path[], degrees: number): Doc {
  const pivot = centre(doc, paths);
  return paths.reduce((next, path) => {
    const swung = placed(next, path, (from) => add(pivot, turned(sub(from, pivot), degrees)));
    const piece = isPiece(path);
    if (!piece && !pointAt(doc, [...path, "size"])) return swung;
    const facing = compass(
      (piece ? facingOf(doc, path) : (numberAt(doc, [...path, "facing"]) ?? 0)) + degrees,
    );
    const usual = piece ? compass(usualFacing(doc, path)) : 0;
    return put(swung, [...path, "facing"], facing === usual ? undefined : facing);
  }, doc);
}

const lastFirst = (a: Path, b: Path): number => keyOf(b).localeCompare(keyOf(a), "en", { numeric: true });

/** A side stays, since a battle has two. */
export function removed(doc: Doc, paths: Path[]): Doc {
  return paths.toSorted(lastFirst).reduce((next, path) => {
    if (sortOf(path) === "side") return next;
    if (sortOf(path) === "command") return removeCommand(next, path);
    return putTidily(next, path, undefined, path[0] === "sides" ? Math.min(path.length - 1, 4) : 0);
  }, doc);
}

export const mayCopy = (path: Path): boolean =>
  ["feature", "label", "objective", "unit"].includes(sortOf(path) ?? "");

/** "Left horse 2" is followed by "Left horse 3", or the next that is free. */
export function freshName(name: string, taken: string[]): string {
  if (!taken.includes(name)) return name;
  const [, stem = name, last = "1"] = /^(.*) (\d{1,6})$/.exec(name) ?? [];
  return freshName(`${stem} ${Number(last) + 1}`, taken);
}

export function copied(doc: Doc, path: Path, aside: Point): Made {
  const list = path.slice(0, -1);
  const made = append(doc, list, tableAt(doc, path));
  const peers = isPiece(path) ? members(doc, [path.slice(0, 2)]) : entries(doc, list);
  const names = peers.map((peer) => textAt(doc, [...peer, "name"]));
  const own = textAt(doc, [...path, "name"]);
  const name = own && sortOf(path) !== "feature" ? freshName(own, names) : undefined;
  return { ...made, doc: moved(put(made.doc, [...made.path, "name"], name), [made.path], aside) };
}

/** Everything that has a place on the table. */
function everything(doc: Doc): Path[] {
  const sides = entries(doc, ["sides"]);
  return [
    ...["terrain", "labels", "objectives"].flatMap((list) => entries(doc, [list])),
    ...sides.map((side) => [...side, "deployment"]),
    ...members(doc, sides),
  ];
}

/** What stays where it is when the table changes size; or with `edges`, the map is stretched to keep them all. */
export type Anchor = "middle" | "corner" | "edges";

/** Where a place on one table is on another. */
export function mapping(from: Size, to: Size, anchor: Anchor): (place: Point) => Point {
  const along = (inches: number, was: number, now: number): number => {
    if (anchor === "edges")
      return inches < 0 ? inches : inches > was ? now + inches - was : (inches * now) / was;
    return anchor === "middle" ? inches + (now - was) / 2 : inches;
  };
  return ([x, y]) => [along(x, from.width, to.width), along(y, from.depth, to.depth)];
}

export function resized(doc: Doc, to: Size, anchor: Anchor): Doc {
  const place = mapping(tableOf(doc), to, anchor);
  const laid = put(doc, ["table"], { ...tableAt(doc, ["table"]), ...to });
  return everything(doc).reduce((next, path) => placed(next, path, place), laid);
}
