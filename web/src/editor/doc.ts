// A scenario file as JSON. It may be unfinished or wrong, so nothing here trusts its shape.

import type { Doc, Point, Side, Size, Step } from "../wire";

export type Path = readonly Step[];

/** The design's limit on a table's side, in inches. */
export const LONGEST = 1200;

export const isTable = (value: unknown): value is Doc =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const keyOf = (path: Path): string => JSON.stringify(path);

export const within = (path: Path, outer: Path): boolean => outer.every((step, nth) => step === path[nth]);

export const samePath = (a: Path, b: Path): boolean => a.length === b.length && within(a, b);

export function get(value: unknown, path: Path): unknown {
  return path.reduce<unknown>((outer, step) => {
    if (typeof step === "number") return Array.isArray(outer) ? outer[step] : undefined;
    return isTable(outer) && Object.hasOwn(outer, step) ? outer[step] : undefined;
  }, value);
}

function changed(outer: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  const old = get(outer, [step]);
  if (old === undefined && value === undefined) return outer;
  const inner = changed(old, rest, value);
  if (inner === old) return outer;
  if (typeof step === "number") {
    const items: unknown[] = Array.isArray(outer) ? outer : [];
    return inner === undefined ? items.toSpliced(step, 1) : items.toSpliced(step, 1, inner);
  }
  const table = { ...(isTable(outer) ? outer : {}), [step]: inner };
  if (inner === undefined) delete table[step];
  return table;
}

/** A copy with one value changed, or with `undefined` taken out. All else is shared with the original. */
export const put = (doc: Doc, path: Path, value: unknown): Doc => changed(doc, path, value) as Doc;

/** As `put`, but a table or list that is left empty goes too, back to the path's first `kept` steps. */
export function putTidily(doc: Doc, path: Path, value: unknown, kept: number): Doc {
  const empty = typeof value === "object" && value !== null && !Object.keys(value).length;
  const next = put(doc, path, empty ? undefined : value);
  const outer = path.slice(0, -1);
  return outer.length > kept ? putTidily(next, outer, get(next, outer), kept) : next;
}

export function listAt(doc: Doc, path: Path): unknown[] {
  const value = get(doc, path);
  return Array.isArray(value) ? value : [];
}

export function tableAt(doc: Doc, path: Path): Doc {
  const value = get(doc, path);
  return isTable(value) ? value : {};
}

export function textAt(doc: Doc, path: Path): string {
  const value = get(doc, path);
  return typeof value === "string" ? value : "";
}

export function numberAt(doc: Doc, path: Path): number | undefined {
  const value = get(doc, path);
  return typeof value === "number" ? value : undefined;
}

const isPoint = (value: unknown): value is Point =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

export function pointAt(doc: Doc, path: Path): Point | undefined {
  const value = get(doc, path);
  return isPoint(value) ? value : undefined;
}

export const pointsAt = (doc: Doc, path: Path): Point[] => listAt(doc, path).filter(isPoint);

/** The path of each entry in a list. */
export const entries = (doc: Doc, path: Path): Path[] => listAt(doc, path).map((_, nth) => [...path, nth]);

/** An edit, and the entry that it made or moved. */
export type Made = { doc: Doc; path: Path };

export function append(doc: Doc, list: Path, entry: unknown): Made {
  const path = [...list, listAt(doc, list).length];
  return { doc: put(doc, path, entry), path };
}

/** The table to draw, even while its size is at fault. */
export function tableOf(doc: Doc): Size {
  const side = (key: string): number => {
    const inches = numberAt(doc, ["table", key]) ?? 0;
    return inches >= 1 ? Math.min(inches, LONGEST) : 48;
  };
  return { width: side("width"), depth: side("depth") };
}

export const titleOf = (doc: Doc): string => textAt(doc, ["title"]) || "A new battle";

export const sideOf = (path: Path): Side => (path[1] === 1 ? 1 : 0);

/** No finer than a person would write. */
export const tidy = (value: number): number => Math.round(value * 100) / 100 + 0;

export const tidied = ([x, y]: Point): Point => [tidy(x), tidy(y)];
