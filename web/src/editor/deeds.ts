// What is done to the selection, by key or by button.

import { batch } from "@preact/signals";
import { outline } from "../map/footprint";
import { add, turned } from "../map/geometry";
import type { Doc, Point } from "../wire";
import { commandOf } from "./armies";
import { type Path, pointAt, textAt } from "./doc";
import type { Editor } from "./Editor";
import { isKind, KINDS } from "./kinds";
import { blockOf } from "./pieces";
import { addCorner, moveCorner, onWater, removeCorner, shapeOf } from "./shapes";
import { copied, isPiece, mayCopy, moved, removed, wheeled } from "./things";

/** As `moved`, but a ford or a bridge slides along the water. */
export function slid(doc: Doc, paths: Path[], by: Point): Doc {
  const [path = []] = paths;
  const kind = textAt(doc, [...path, "kind"]);
  const at = isKind(kind) && KINDS[kind].figure === "crossing" ? pointAt(doc, [...path, "at"]) : undefined;
  const to = at && onWater(doc, add(at, by));
  return moved(doc, paths, at && to ? [to[0] - at[0], to[1] - at[1]] : by);
}

export function nudge(editor: Editor, by: Point): void {
  const { doc, only, corner, movers } = editor;
  const held = only.value && shapeOf(doc, only.value)?.points[corner.value ?? -1];
  const next =
    held && only.value
      ? moveCorner(doc, only.value, corner.value ?? 0, add(held, by))
      : slid(doc, movers.value, by);
  editor.edit(next, "nudge");
}

export const mayTurn = ({ doc, movers }: Editor): boolean =>
  movers.value.some((path) => isPiece(path) || shapeOf(doc, path));

export function turn(editor: Editor, degrees: number): void {
  if (mayTurn(editor)) editor.edit(wheeled(editor.doc, editor.movers.value, degrees), "turn");
}

/** The corner in hand, or else all that is selected. */
export function remove(editor: Editor): void {
  const { doc, only, corner, selection } = editor;
  batch(() => {
    if (only.value && corner.value !== undefined) {
      editor.edit(removeCorner(doc, only.value, corner.value));
      corner.value = undefined;
    } else {
      editor.edit(removed(doc, selection.value));
      editor.select([]);
    }
  });
}

/** A unit's copy falls in on its right. */
export function copy(editor: Editor): void {
  const path = editor.only.value;
  if (!path || !mayCopy(path)) return;
  const token = blockOf(editor.pieces.value, path);
  const aside: Point = token ? turned([outline(token).width + 0.25, 0], token.pose.facing) : [2, -2];
  editor.make(copied(editor.doc, path, aside));
}

export function selectCommand(editor: Editor): void {
  const [path] = editor.selection.value;
  if (path && isPiece(path)) editor.select([commandOf(path)]);
}

export function nextCorner({ doc, only, corner }: Editor, by: 1 | -1): void {
  const count = (only.value && shapeOf(doc, only.value)?.points.length) ?? 0;
  if (count) corner.value = ((corner.value ?? (by > 0 ? -1 : 0)) + by + count) % count;
}

export function splitSide(editor: Editor): void {
  const { doc, only, corner } = editor;
  if (!only.value || corner.value === undefined) return;
  editor.edit(addCorner(doc, only.value, corner.value));
  corner.value++;
}
