// What is under the pointer.

import { tokenAt } from "../../map/footprint";
import {
  add,
  between,
  bounds,
  distance,
  dot,
  edges,
  inside,
  nearest,
  signedArea,
  sub,
  times,
  toward,
} from "../../map/geometry";
import { onTab } from "../../map/marks";
import type { Point } from "../../wire";
import { facingOf } from "../armies";
import { mayTurn } from "../deeds";
import { entries, type Path, pointAt, textAt } from "../doc";
import type { Editor } from "../Editor";
import { featureOf, shapeOf } from "../shapes";
import { centre, isPiece } from "../things";

/** A corner, the middle of a side, or the knob that turns the selection. */
export type Grip = { sort: "corner" | "side" | "knob"; nth: number; at: Point };

/** In pixels: the knob's stalk, and the shortest side that has room for a grip. */
const STALK = 26;
const ROOMY = 44;

/** The knob stands ahead of troops, and above anything else. */
export function knobOf(editor: Editor): { foot: Point; at: Point; facing: number } | undefined {
  const extent = editor.extent();
  if (!mayTurn(editor) || !extent.length) return undefined;
  const { doc } = editor.shown.value;
  const lead = editor.movers.value.findLast(isPiece);
  const facing = lead ? facingOf(doc, lead) : 0;
  const [pivot, way] = [centre(doc, editor.movers.value), toward(facing)];
  const ahead = bounds(extent.map((at) => [dot(sub(at, pivot), way), 0])).right;
  const foot = add(pivot, times(way, ahead));
  return { foot, at: add(foot, times(way, STALK / editor.camera.lens.value.scale)), facing };
}

export function gripsOf(editor: Editor): Grip[] {
  const path = editor.only.value;
  const shape = path && shapeOf(editor.shown.value.doc, path);
  const knob = knobOf(editor);
  const { scale } = editor.camera.lens.value;
  const sides = shape && !shape.box ? edges(shape.points, shape.closed) : [];
  return [
    ...sides.flatMap(([a, b], nth): Grip[] =>
      distance(a, b) * scale > ROOMY ? [{ sort: "side", nth, at: between(a, b, 0.5) }] : [],
    ),
    ...(shape?.points ?? []).map((at, nth): Grip => ({ sort: "corner", nth, at })),
    ...(knob ? [{ sort: "knob", nth: 0, at: knob.at } as const] : []),
  ];
}

export function gripAt(editor: Editor, at: Point, slack: number): Grip | undefined {
  const grips = gripsOf(editor);
  const corners = grips.filter(({ sort }) => sort === "corner");
  // A small building's corners would leave nothing to move it by.
  const middle = corners.length ? distance(centre(editor.doc, editor.movers.value), at) : Infinity;
  const boxed = editor.only.value && shapeOf(editor.doc, editor.only.value)?.box;
  return grips
    .filter((grip) => distance(grip.at, at) <= Math.min(slack, boxed ? middle : slack))
    .sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
}

/** A stand, a star or a label: what can be dragged without being selected first. */
export function markAt(editor: Editor, at: Point, slack: number): Path | undefined {
  const { doc, camera } = editor;
  const pieces = editor.pieces.value;
  const piece = (within: number): Path | undefined => {
    const token = tokenAt(
      pieces.map((one) => one.token),
      at,
      within,
    );
    return pieces.find((one) => one.token === token)?.path;
  };
  const offset = (path: Path): Point => sub(at, pointAt(doc, [...path, "at"]) ?? [Infinity, Infinity]);
  const star = entries(doc, ["objectives"]).findLast(
    (path) => Math.hypot(...offset(path)) <= Math.max(slack, 12 / camera.zoom.value),
  );
  const label = entries(doc, ["labels"]).findLast((path) => {
    const [x, y] = offset(path);
    return (
      Math.abs(x) <= textAt(doc, [...path, "text"]).length * 0.28 + slack && Math.abs(y) <= 0.5 + slack / 2
    );
  });
  const { scale } = camera.lens.value;
  const tabbed = pieces.findLast(({ token }) =>
    onTab(token, editor.marks.value?.get(token.unit)?.tab, at, scale),
  );
  return tabbed?.path ?? piece(0) ?? star ?? piece(slack / 2) ?? label;
}

/** The ground at a place, the smallest thing first; before it, any zone whose edge is there. */
export function groundUnder(editor: Editor, at: Point, slack: number): Path[] {
  const { doc } = editor;
  const zones = entries(doc, ["sides"])
    .map((side) => [...side, "deployment"])
    .filter((path) => {
      const points = shapeOf(doc, path)?.points ?? [];
      if (editor.isSelected(path)) return inside(points, at) || nearest(points, at, true).gap <= slack / 2;
      return editor.tab.value === "Armies" && nearest(points, at, true).gap <= slack / 2;
    });
  const features = entries(doc, ["terrain"]).flatMap((path) => {
    const { figure, points = [], width = 0 } = featureOf(doc, path) ?? {};
    if (figure === "area") return inside(points, at) ? [{ path, size: Math.abs(signedArea(points)) }] : [];
    const gap = figure === "line" ? nearest(points, at).gap : distance(points[0] ?? [Infinity, 0], at);
    return gap <= Math.max(width / 2, slack) ? [{ path, size: figure === "line" ? -1 : -2 }] : [];
  });
  return [...zones, ...features.sort((a, b) => a.size - b.size).map(({ path }) => path)];
}
