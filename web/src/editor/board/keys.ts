import { add, times } from "../../map/geometry";
import { KEY_TURN } from "../../table/Pointers";
import type { Point } from "../../wire";
import { copy, nextCorner, nudge, remove, selectCommand, splitSide, turn } from "../deeds";
import type { Editor } from "../Editor";
import type { Pointers } from "./Pointers";

const WAYS: Record<string, Point | undefined> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, 1],
  arrowdown: [0, -1],
};

const PAN = 60;

const cross = ({ pointer, camera }: Editor): Point =>
  pointer.value ?? camera.onTable(times(camera.size.value, 0.5));

function arrow(editor: Editor, way: Point, fine: boolean): void {
  const { pen, camera, manuscript } = editor;
  const { picture } = manuscript.history.now.value;
  const by = times(way, fine ? 0.1 : 1);
  if (pen.tool.value?.draws === "picture" && picture) {
    manuscript.change({ picture: { ...picture, at: add(picture.at, by) } }, "picture");
  } else if (pen.tool.value) {
    editor.pointer.value = add(cross(editor), by);
    camera.reveal([cross(editor)]);
  } else if (editor.movers.value.length) nudge(editor, by);
  else camera.pan([-way[0] * PAN, way[1] * PAN]);
}

/** Each press lets go of one thing more. */
function letGo(editor: Editor, pointers: Pointers): void {
  if (pointers.abandon()) return;
  editor.boxing.value = false;
  if (editor.pen.tool.value) editor.pen.take(undefined);
  else if (editor.corner.value !== undefined) editor.corner.value = undefined;
  else editor.select([]);
}

export function undo({ pen, manuscript }: Editor): void {
  if (pen.sketch.value.length) pen.back();
  else manuscript.history.undo();
}

export function press(editor: Editor, pointers: Pointers, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (target.closest("dialog") || event.altKey) return;
  const { pen, camera, manuscript } = editor;
  const key = event.key.toLowerCase();
  const held = event.ctrlKey || event.metaKey;
  // A box that takes text has its own undo.
  const typed = 'textarea, input:not([type="checkbox"], [type="range"], [type="file"])';
  if (target.closest(held ? typed : 'input, select, textarea, [role="tab"]')) return;
  const drawing = pen.tool.value !== undefined;
  const onMap = drawing && !target.closest("button, a, summary");
  const way = WAYS[key];
  const degrees = event.shiftKey ? 1 : KEY_TURN;
  const erase = (): void => (drawing ? pen.back() : remove(editor));
  const redo = (): void => manuscript.history.redo();
  const keys: Record<string, (() => void) | false | undefined> = held
    ? { z: event.shiftKey ? redo : () => undo(editor), y: redo, d: () => copy(editor) }
    : {
        " ": onMap && (() => pen.press(cross(editor), 0)),
        enter: onMap && (() => (pen.figure ? pen.finish() : pen.press(cross(editor), 0))),
        escape: () => letGo(editor, pointers),
        delete: erase,
        backspace: erase,
        q: () => turn(editor, -degrees),
        e: () => turn(editor, degrees),
        c: () => selectCommand(editor),
        n: () => nextCorner(editor, event.shiftKey ? -1 : 1),
        a: () => splitSide(editor),
        "+": () => camera.zoomBy(1.25),
        "=": () => camera.zoomBy(1.25),
        "-": () => camera.zoomBy(0.8),
        "0": () => camera.showTable(),
        ...(way && { [key]: () => arrow(editor, way, event.shiftKey) }),
      };
  const act = keys[key];
  if (!act) return;
  event.preventDefault();
  if (key !== "escape") pointers.abandon();
  act();
}
