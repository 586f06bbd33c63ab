import { batch } from "@preact/signals";
import { between, distance, sub } from "../../map/geometry";
import type { Point } from "../../wire";
import type { Editor } from "../Editor";
import { begin, type Gesture } from "./gestures";

/** In pixels: how far a press may wander and still be a tap, and how near a thing it must be. */
const MOUSE = { wander: 4, slack: 9 };
const FINGER = { wander: 9, slack: 18 };
/** A second tap within so many milliseconds is a double one. */
const DOUBLE = 450;

type Held = { gesture: Gesture; from: Point; wander: number; dragged: boolean };

/** Turns mouse and fingers into taps, drags, pans and pinches. */
export class Pointers {
  private readonly down = new Map<number, Point>();
  private held: Held | undefined;
  private tapped: { at: Point; time: number } | undefined;

  constructor(private readonly editor: Editor) {}

  private locate(event: MouseEvent): Point {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** Puts back whatever is being dragged. False if nothing is. */
  abandon(): boolean {
    const { held } = this;
    this.held = undefined;
    held?.gesture.abandon?.();
    this.editor.preview.value = undefined;
    return Boolean(held?.dragged);
  }

  onPointerDown = (event: PointerEvent): void => {
    const { camera } = this.editor;
    const board = event.currentTarget as HTMLElement;
    const from = this.locate(event);
    // First, so that a box which was being typed in is read before the selection changes.
    board.focus({ preventScroll: true });
    board.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, from);
    if (this.down.size > 1) {
      this.abandon();
      return;
    }
    const { wander, slack } = event.pointerType === "touch" ? FINGER : MOUSE;
    const last = this.tapped;
    const again = Boolean(last && event.timeStamp - last.time < DOUBLE && distance(last.at, from) < slack);
    const press = {
      at: camera.onTable(from),
      slack: slack / camera.zoom.value,
      shift: event.shiftKey,
      again,
    };
    this.held = { gesture: event.button ? {} : begin(this.editor, press), from, wander, dragged: false };
  };

  onPointerMove = (event: PointerEvent): void => {
    const { camera, pointer } = this.editor;
    const at = this.locate(event);
    const last = this.down.get(event.pointerId);
    pointer.value = event.pointerType === "touch" ? undefined : camera.onTable(at);
    if (!last) return;
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    const { held } = this;
    if (held && !held.dragged && distance(held.from, at) < held.wander) return;
    this.down.set(event.pointerId, at);
    if (other) {
      camera.pan(sub(between(at, other, 0.5), between(last, other, 0.5)));
      camera.zoomBy(distance(at, other) / Math.max(distance(last, other), 1), between(at, other, 0.5));
    } else if (held) {
      held.dragged = true;
      if (held.gesture.drag) held.gesture.drag(camera.onTable(at), event.altKey);
      else camera.pan(sub(at, last));
    }
  };

  onPointerUp = (event: PointerEvent): void => {
    const { held } = this;
    const { preview, manuscript } = this.editor;
    this.down.delete(event.pointerId);
    this.held = undefined;
    if (!held) return;
    this.tapped = held.dragged ? undefined : { at: held.from, time: event.timeStamp };
    batch(() => {
      if (held.dragged) held.gesture.drop?.();
      else held.gesture.tap?.();
      if (preview.value) manuscript.change(preview.value);
      preview.value = undefined;
    });
  };

  onPointerCancel = (event: PointerEvent): void => {
    this.down.delete(event.pointerId);
    this.abandon();
  };

  onPointerLeave = (): void => {
    this.editor.pointer.value = undefined;
  };

  onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const rolled = event.deltaY * (event.deltaMode ? 33 : 1);
    // A trackpad's pinch comes as small turns of the wheel with Ctrl.
    const rate = event.ctrlKey && Math.abs(rolled) < 50 ? 0.01 : 0.0015;
    this.editor.camera.zoomBy(Math.exp(-rolled * rate), this.locate(event));
  };
}
