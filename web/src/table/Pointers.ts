import { beside, outline, tokenAt } from "../map/footprint";
import { add, bearing, between, bounds, distance, holds, sub } from "../map/geometry";
import { onTab } from "../map/marks";
import { centreOf } from "../map/sheet";
import type { Point, Token } from "../wire";
import type { Table } from "./context";

/** What a pressed pointer does once it moves, and when it is lifted after moving. */
type Gesture = { move: (at: Point, event: PointerEvent) => void; end?: () => void };

type Press = { from: Point; touch: boolean; moved: boolean; gesture: Gesture; tap: () => void };

/** How far ahead of a piece its turning handle is, in pixels. */
const HANDLE = 26;
const TURN_STEP = 5;
/** Pixels that the map creeps each frame while something is carried past its edge. */
const CREEP = 9;
export const KEY_TURN = 15;

/** The piece that the turning handle belongs to, as planned so far, and where the handle is on the table. */
export function turningHandle({ hand, camera }: Table): { token: Token; at: Point } | undefined {
  const { lead } = hand;
  if (!lead || hand.plan.value?.choice || lead.drag.onto !== undefined) return undefined;
  const token =
    hand.preview.value?.ghosts.find((one) => one.token.unit === lead.token.unit)?.token ?? lead.token;
  return { token, at: beside(token, [0, outline(token).depth / 2 + HANDLE / camera.lens.value.scale]) };
}

/** Turns mouse, pen and fingers on the map into selections, plans and movements of the camera. */
export class Pointers {
  private readonly down = new Map<number, Point>();
  private press: Press | null = null;
  private lastTap = { unit: -1, time: 0 };
  private spin = 0;
  private creeping = 0;

  constructor(private readonly table: Table) {}

  private locate(event: MouseEvent): Point {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  private under(at: Point, slack: number, tokens = this.table.playback.tokens.value): Token | undefined {
    const { camera, marks } = this.table;
    const place = camera.onTable(at);
    // What is drawn on top is what is meant: a flag, then a tab, then stands.
    const hit = tokenAt(tokens, place, 0);
    if (hit?.symbol === "commander") return hit;
    const tabbed = tokens.findLast((token) =>
      onTab(token, marks.value.get(token.unit)?.tab, place, camera.lens.value.scale),
    );
    return tabbed ?? hit ?? tokenAt(tokens, place, slack / camera.zoom.value);
  }

  onPointerDown = (event: PointerEvent): void => {
    const at = this.locate(event);
    if (event.button === 2) {
      this.abandon(true);
      return;
    }
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, at);
    if (this.down.size > 1) {
      this.abandon(false);
      return;
    }
    const touch = event.pointerType === "touch";
    const token = this.under(at, touch ? 10 : 2);
    const handle = turningHandle(this.table);
    // A finger's slack must not take a tap from the stand that is squarely under it.
    const grasp = touch && !this.under(at, 0) ? 22 : 11;
    const turning = handle && distance(this.table.camera.inWindow(handle.at), at) < grasp;
    const gesture = turning ? this.turning(touch) : this.gesture(at, token, event);
    this.press = { from: at, touch, moved: false, gesture, tap: () => this.tap(at, token, event) };
  };

  onPointerMove = (event: PointerEvent): void => {
    const at = this.locate(event);
    const before = this.down.get(event.pointerId);
    this.table.pointer.value = this.table.camera.onTable(at);
    if (!before) {
      this.table.hand.point(this.under(at, 2)?.unit ?? null);
      return;
    }
    this.down.set(event.pointerId, at);
    const { press } = this;
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const { camera } = this.table;
      camera.pan(sub(between(at, other, 0.5), between(before, other, 0.5)));
      camera.zoomBy(distance(at, other) / Math.max(distance(before, other), 1), between(at, other, 0.5));
    } else if (press && (press.moved || distance(at, press.from) > (press.touch ? 9 : 4))) {
      press.moved = true;
      this.carry(press, at, event);
    }
  };

  /** A gesture with an end carries something, and the map follows it past the edge of the window. */
  private carry(press: Press, at: Point, event: PointerEvent): void {
    const { camera } = this.table;
    cancelAnimationFrame(this.creeping);
    press.gesture.move(at, event);
    const [width, height] = camera.size.value;
    const past = (along: number, size: number): number => Number(along < 4) - Number(along > size - 4);
    const creep: Point = [past(at[0], width) * CREEP, past(at[1], height) * CREEP];
    if (!press.gesture.end || creep.every((by) => by === 0)) return;
    this.creeping = requestAnimationFrame(() => {
      if (this.press !== press) return;
      camera.pan(creep);
      this.carry(press, at, event);
    });
  }

  onPointerUp = (event: PointerEvent): void => {
    const { press } = this;
    this.down.delete(event.pointerId);
    this.press = null;
    if (!press?.moved) {
      press?.tap();
      return;
    }
    press.gesture.move(this.locate(event), event);
    press.gesture.end?.();
  };

  onPointerCancel = (event: PointerEvent): void => {
    this.down.delete(event.pointerId);
    this.abandon(false);
  };

  onPointerLeave = (event: PointerEvent): void => {
    if (event.pointerType === "touch") return;
    this.table.hand.point(null);
    this.table.pointer.value = null;
  };

  onContextMenu = (event: Event): void => event.preventDefault();

  onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { hand, camera } = this.table;
    const rolled = event.deltaY * (event.deltaMode ? 33 : 1);
    if (hand.plan.value?.stage !== "held") {
      // A trackpad's pinch comes as small turns of the wheel with Ctrl.
      const rate = event.ctrlKey && Math.abs(rolled) < 50 ? 0.01 : 0.0015;
      camera.zoomBy(Math.exp(-rolled * rate), this.locate(event));
      return;
    }
    this.spin += rolled;
    if (Math.abs(this.spin) < 50) return;
    hand.turn(Math.sign(this.spin) * KEY_TURN);
    this.spin = 0;
  };

  /** Calls off the gesture under way; with `all`, whatever else the hand was about, too. */
  abandon(all: boolean): void {
    const { hand, box } = this.table;
    this.press = null;
    box.value = null;
    if (all || hand.plan.value?.stage === "held") hand.cancel();
  }

  private tap(at: Point, token: Token | undefined, event: PointerEvent): void {
    const { hand, camera, ruler } = this.table;
    const place = camera.onTable(at);
    this.table.pointer.value = place;
    const again = token?.unit === this.lastTap.unit && event.timeStamp - this.lastTap.time < 350;
    this.lastTap = { unit: token?.unit ?? -1, time: event.timeStamp };
    if (hand.picking.value) {
      hand.picking.value(place);
      hand.picking.value = null;
    } else if (hand.tool.value === "ping") this.table.ping(place);
    else if (hand.tool.value === "ruler") {
      const [from, to] = ruler.value ?? [];
      ruler.value = from && from === to ? [from, place] : [place, place];
    } else if (this.ghostAt(at) && !token) void hand.commit();
    else if (!token) hand.tapGround(place);
    else if (event.shiftKey || hand.tool.value === "box") hand.toggle(token.unit);
    else if (again && token.side === this.table.game.side.value) {
      hand.select([token.unit]);
      hand.selectCommand(token.command);
    } else hand.tap(token, event.pointerType !== "touch");
  }

  /** The ghost of a move that waits to be confirmed. */
  private ghostAt(at: Point): Token | undefined {
    const { hand } = this.table;
    const ghosts = hand.plan.value?.stage === "posed" ? (hand.preview.value?.ghosts ?? []) : [];
    return this.under(
      at,
      4,
      ghosts.map((ghost) => ghost.token),
    );
  }

  private gesture(from: Point, token: Token | undefined, event: PointerEvent): Gesture {
    const { hand, game, camera } = this.table;
    const touch = event.pointerType === "touch";
    const place = camera.onTable(from);
    const ghost = this.ghostAt(from);
    if (event.button === 1 || hand.tool.value === "ping") return this.panning(from);
    if (hand.tool.value === "ruler") return this.measuring(place);
    if (event.shiftKey || hand.tool.value === "box") return this.boxing(place);
    if (ghost && hand.drag.value) return this.dragging(ghost, place, true);
    const own = hand.overriding.value || (hand.decision.value && token?.side === game.side.value);
    // A finger that lands on a stand is more often panning, unless the stand has been selected.
    if (!token || !own || (touch && !hand.selection.value.includes(token.unit))) return this.panning(from);
    const aims = hand.cards.value.get(token.unit)?.actions.some((choice) => choice.target !== null);
    return aims && !hand.mayMove(token.unit) ? this.aiming(token, touch) : this.dragging(token, place, touch);
  }

  private panning(from: Point): Gesture {
    let last = from;
    return {
      move: (at) => {
        this.table.camera.pan(sub(at, last));
        last = at;
      },
    };
  }

  private measuring(from: Point): Gesture {
    const { ruler, camera } = this.table;
    return {
      move: (at) => {
        ruler.value = [from, camera.onTable(at)];
      },
    };
  }

  private boxing(from: Point): Gesture {
    const { box, camera, hand, game, playback } = this.table;
    return {
      move: (at) => {
        box.value = [from, camera.onTable(at)];
      },
      end: () => {
        const area = bounds(box.value ?? []);
        const caught = playback.tokens.value.filter(
          (token) => token.side === game.side.value && holds(area, centreOf(token.pose)),
        );
        box.value = null;
        if (hand.tool.value === "box") hand.tool.value = null;
        hand.select(caught.map(({ unit }) => unit));
      },
    };
  }

  /** With `confirmed`, letting go leaves the ghost on the table instead of making the move. */
  private dragging(token: Token, grabbed: Point, confirmed: boolean): Gesture {
    const { hand, camera, playback } = this.table;
    const offset = sub(centreOf(token.pose), grabbed);
    return {
      move: (at, event) => {
        if (!hand.selection.value.includes(token.unit)) hand.select([token.unit]);
        const units = [token.unit, ...hand.movers.value.filter((unit) => unit !== token.unit)];
        const others = playback.tokens.value.filter(({ unit }) => !units.includes(unit));
        const onto = this.under(at, 0, others)?.unit;
        const facing = hand.drag.value?.units[0] === token.unit ? hand.drag.value.facing : undefined;
        hand.move({ units, to: add(camera.onTable(at), offset), onto, facing, exact: event.altKey }, "held");
      },
      end: () => (confirmed ? hand.pose() : void hand.commit()),
    };
  }

  private turning(touch: boolean): Gesture {
    const { hand, camera } = this.table;
    const confirmed = touch || hand.plan.value?.stage === "posed";
    const pivot = turningHandle(this.table)?.token.pose;
    const drag = hand.lead?.drag;
    return {
      move: (at, event) => {
        if (!pivot || !drag) return;
        const turn = bearing(sub(camera.onTable(at), centreOf(pivot))) - pivot.facing;
        const facing = pivot.facing + (event.altKey ? turn : Math.round(turn / TURN_STEP) * TURN_STEP);
        hand.move({ ...drag, facing, exact: event.altKey }, "held");
      },
      end: () => (confirmed ? hand.pose() : void hand.commit()),
    };
  }

  /** Dragging from a stand that can shoot but not move points it at a target. */
  private aiming(token: Token, touch: boolean): Gesture {
    const { hand } = this.table;
    return {
      move: (at) => {
        if (hand.selection.value.join() !== `${token.unit}`) hand.select([token.unit]);
        hand.point(this.under(at, 4)?.unit ?? null);
      },
      end: () => void hand.engage(hand.pointed.value, !touch),
    };
  }
}
