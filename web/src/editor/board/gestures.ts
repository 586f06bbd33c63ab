// What a press on the map begins. Places are on the table.

import { batch } from "@preact/signals";
import { add, bearing, bounds, distance, holds, signed, sub } from "../../map/geometry";
import { centreOf } from "../../map/sheet";
import type { Point } from "../../wire";
import { commandOf, facingOf } from "../armies";
import { remove, slid } from "../deeds";
import { type Path, samePath, sideOf } from "../doc";
import type { Editor } from "../Editor";
import { blockOf, intoLine } from "../pieces";
import { addCorner, boxCorners, closedLoop, moveCorner, simplified } from "../shapes";
import { centre, isPiece, members, wheeled } from "../things";
import { type Grip, gripAt, groundUnder, markAt } from "./reach";

export type Press = { at: Point; slack: number; shift: boolean; again: boolean };

/** With no `drag`, a drag pans the map. With `exact`, nothing snaps. */
export type Gesture = {
  tap?: () => void;
  drag?: (to: Point, exact: boolean) => void;
  drop?: () => void;
  abandon?: () => void;
};

/** Moves go by so many inches, and turns by so many degrees. */
const STEP = 0.25;
const TURN_STEP = 5;

const snap = (value: number, step: number): number => Math.round(value / step) * step;

const stepped = ([x, y]: Point, exact: boolean): Point => (exact ? [x, y] : [snap(x, STEP), snap(y, STEP)]);

function carrying(editor: Editor, path: Path, { at, slack }: Press): Gesture["drag"] {
  return (to, exact) => {
    if (!editor.movers.value.some((one) => samePath(one, path))) editor.select([path]);
    const movers = editor.movers.value;
    let by = stepped(sub(to, at), exact);
    const proved = editor.manuscript.proved.value?.doc === editor.doc;
    const own = proved ? blockOf(editor.mustered.value, path) : undefined;
    if (own && own.symbol !== "commander" && movers.length === 1 && !exact) {
      const friends = editor.mustered.value.flatMap((piece) =>
        sideOf(piece.path) === own.side && !samePath(piece.path, path) ? piece.token : [],
      );
      by = add(by, intoLine(own, by, friends, slack * 0.75));
    }
    editor.preview.value = { doc: slid(editor.doc, movers, by) };
  };
}

function turning(editor: Editor, from: Point): Gesture {
  const { doc } = editor;
  const movers = editor.movers.value;
  const pivot = centre(doc, movers);
  const lead = movers.findLast(isPiece);
  const facing = lead ? facingOf(doc, lead) : 0;
  return {
    drag: (to, exact) => {
      const turn = signed(bearing(sub(to, pivot)) - bearing(sub(from, pivot)));
      editor.preview.value = {
        doc: wheeled(doc, movers, snap(facing + turn, exact ? 1 : TURN_STEP) - facing),
      };
    },
  };
}

function reshaping(editor: Editor, path: Path, grip: Grip, press: Press): Gesture {
  const fresh = grip.sort === "side";
  const doc = fresh ? addCorner(editor.doc, path, grip.nth) : editor.doc;
  const nth = grip.nth + Number(fresh);
  return {
    tap: () => {
      const held = editor.corner.value === nth && !fresh;
      editor.edit(doc);
      editor.corner.value = nth;
      if (held && press.again) remove(editor);
    },
    drag: (to) =>
      batch(() => {
        editor.corner.value = nth;
        editor.preview.value = { doc: moveCorner(doc, path, nth, add(grip.at, sub(to, press.at))) };
      }),
  };
}

function boxing(editor: Editor, from: Point): Gesture {
  const abandon = (): void => {
    editor.box.value = undefined;
    editor.boxing.value = false;
  };
  return {
    drag: (to) => {
      editor.box.value = [from, to];
    },
    drop: () => {
      const area = bounds(editor.box.value ?? []);
      const caught = editor.pieces.value.filter(({ token }) => holds(area, centreOf(token.pose)));
      abandon();
      editor.select(
        members(
          editor.doc,
          caught.map(({ path }) => path),
        ),
      );
    },
    abandon,
  };
}

function drawing(editor: Editor, { at, slack }: Press): Gesture {
  const { pen, manuscript } = editor;
  const tool = pen.tool.value;
  const { picture } = manuscript.history.now.value;
  const before = pen.sketch.value;
  const tap = (): void => pen.press(at, slack * 0.7);
  const abandon = (): void => {
    pen.sketch.value = before;
  };
  const stroke = [at];
  if (tool?.draws === "picture" && picture) {
    return {
      drag: (to) => {
        editor.preview.value = { picture: { ...picture, at: add(picture.at, sub(to, at)) } };
      },
    };
  }
  if (tool?.draws === "terrain" && tool.kind === "building") {
    const drag = (to: Point): void => {
      stroke[1] = to;
      pen.sketch.value = boxCorners([(at[0] + to[0]) / 2, (at[1] + to[1]) / 2], sub(to, at), 0);
    };
    return { tap, drag, drop: () => pen.build(at, stroke[1] ?? at), abandon };
  }
  // Once corners have been put down one by one, a drag pans to where the next is to go.
  if (!pen.figure || before.length) return { tap };
  const pixel = 1 / editor.camera.zoom.value;
  return {
    tap,
    drag: (to) => {
      if (distance(to, stroke.at(-1) ?? to) > 2 * pixel) stroke.push(to);
      pen.sketch.value = [...stroke];
    },
    drop: () => {
      const line = pen.figure === "area" ? closedLoop(stroke, 14 * pixel) : stroke;
      // A hand that slips in a click has drawn nothing.
      const slip = stroke.every((one) => distance(one, at) < 2 * slack);
      pen.sketch.value = slip ? [at] : simplified(line, 2.5 * pixel);
      pen.finish();
    },
    abandon,
  };
}

function marking(editor: Editor, path: Path, press: Press): Gesture {
  const tap = (): void => {
    if (!isPiece(path)) editor.select([path]);
    else if (press.shift) {
      const others = editor.movers.value.filter((one) => isPiece(one) && !samePath(one, path));
      const had = editor.movers.value.some((one) => samePath(one, path));
      editor.select(had ? others : [...others, path]);
    } else editor.select([press.again && editor.isSelected(path) ? commandOf(path) : path]);
  };
  return { tap, drag: carrying(editor, path, press) };
}

export function begin(editor: Editor, press: Press): Gesture {
  const { at, slack } = press;
  if (editor.pen.tool.value) return drawing(editor, press);
  if (editor.boxing.value) return boxing(editor, at);
  const grip = gripAt(editor, at, slack);
  if (grip?.sort === "knob") return turning(editor, at);
  if (grip && editor.only.value) return reshaping(editor, editor.only.value, grip, press);
  const mark = markAt(editor, at, slack);
  if (mark) return marking(editor, mark, press);
  if (press.shift) return boxing(editor, at);
  // Ground moves only once it is selected, or a wooded table could not be panned. Each tap goes one deeper.
  const ground = groundUnder(editor, at, slack);
  const held = ground.findIndex((path) => editor.isSelected(path));
  const [next, path] = [ground[held + 1], ground[held]];
  return { tap: () => editor.select(next ? [next] : []), drag: path && carrying(editor, path, press) };
}
