import { add, distance, times, turned } from "../map/geometry";
import { centreOf } from "../map/sheet";
import type { Point, UnitId } from "../wire";
import type { Table } from "./context";
import { KEY_TURN, type Pointers } from "./Pointers";

export const KEYS: [string, string][] = [
  ["N, Shift+N", "Next or previous stand that has yet to act"],
  ["Tab, Enter", "Go from stand to stand, and select; Shift+Enter adds to the selection"],
  ["Arrows", "Move the selection an inch, or a quarter with Shift; else pan"],
  ["Q, E", "Turn left or right, finely with Shift; the wheel does too while dragging"],
  ["T, Shift+T", "Point at the next or previous enemy, nearest first"],
  ["1 to 9", "Pick one of several orders against an enemy"],
  ["Enter, Esc", "Confirm or cancel; Esc also skips playback"],
  ["Alt", "Hold while dragging, not to snap to a line or into contact"],
  ["C, A", "Select the whole command, as a double click does; or all that can move"],
  ["S, U", "Suggest, undo. Enter accepts a suggestion, and Shift+Enter lets him finish the phase"],
  ["R, F", "Ruler, turn the table"],
  [
    "P, Shift+P",
    "Among friends, point out the place under the pointer, or the selected stand; with Shift, to all",
  ],
  ["+, −, 0", "Zoom in, out, and to the armies"],
];

const ARROWS: Record<string, Point> = {
  arrowup: [0, 1],
  arrowdown: [0, -1],
  arrowleft: [-1, 0],
  arrowright: [1, 0],
};

function nudge({ hand, camera }: Table, way: Point, event: KeyboardEvent): void {
  const { lead } = hand;
  if (!lead) {
    camera.pan([way[0] * -70, way[1] * 70]);
    return;
  }
  const to = add(lead.drag.to, turned(times(way, event.shiftKey ? 0.25 : 1), camera.sheet.value.up));
  // Snapping would swallow a fine step.
  hand.move({ ...lead.drag, to, onto: undefined, exact: event.shiftKey }, "posed");
  camera.reveal([to]);
}

function nextTarget(table: Table, way: number): void {
  const { hand, playback } = table;
  const from = hand.tokens.value.get(hand.selection.value[0] ?? -1);
  if (!from) return;
  const barred = (unit: UnitId): number => Number(!hand.choicesAt(unit).length);
  const far = (at: Point): number => distance(at, centreOf(from.pose));
  const enemies = playback.tokens.value
    .filter((token) => token.side !== from.side && token.symbol !== "commander")
    .sort((a, b) => barred(a.unit) - barred(b.unit) || far(centreOf(a.pose)) - far(centreOf(b.pose)));
  const now = enemies.findIndex((token) => token.unit === hand.pointed.value);
  const target = enemies.at(now < 0 ? Math.min(way, 0) : (now + way) % enemies.length);
  if (!target) return;
  hand.select(hand.selection.value);
  hand.tap(target, false);
  table.reveal([target.unit]);
}

export function nextStand(table: Table, way: 1 | -1): void {
  const unit = table.hand.next(way);
  if (unit === undefined) return;
  table.reveal([unit]);
  document.querySelector<SVGElement>(`[data-unit="${unit}"]`)?.focus({ preventScroll: true });
}

/** Enter confirms what is waiting; with nothing waiting, it is a click on the focused stand. */
function enter({ hand, advice }: Table, event: KeyboardEvent): void {
  const focused = (event.target as Element).getAttribute("data-unit");
  const token = focused === null ? undefined : hand.tokens.value.get(Number(focused));
  if (hand.plan.value?.stage === "posed") void hand.commit();
  else if (advice.steps.value) void (event.shiftKey ? advice.finishPhase() : advice.accept());
  else if (token && event.shiftKey) hand.toggle(token.unit);
  else if (token) hand.tap(token, false);
}

/** Points out the stand that the keyboard is on, or what the mouse is over, or else the middle of the view. */
function ping(table: Table, event: KeyboardEvent): void {
  const { hand, camera, pointer } = table;
  const place = (unit: UnitId | undefined): Point | undefined => {
    const token = hand.tokens.value.get(unit ?? -1);
    return token && centreOf(token.pose);
  };
  const focused = document.querySelector("[data-unit]:focus-visible")?.getAttribute("data-unit");
  const at =
    place(Number(focused ?? -1)) ??
    pointer.value ??
    place(hand.selection.value[0]) ??
    camera.onTable(times(camera.size.value, 0.5));
  table.ping(at, event.shiftKey ? "all" : undefined);
}

function command(table: Table, pointers: Pointers, event: KeyboardEvent): (() => unknown) | undefined {
  const { hand, game, camera, playback, advice } = table;
  const key = event.key.toLowerCase();
  const undo = (): unknown => game.state.value.can_undo && playback.live.value && game.undo();
  if (event.ctrlKey || event.metaKey) return key === "z" ? undo : undefined;
  const offer = hand.choosing.value && hand.offers.value[Number(key) - 1];
  if (offer) return () => hand.order(offer, false);
  const arrow = ARROWS[key];
  if (arrow) return () => nudge(table, arrow, event);
  const onControl = (event.target as Element).closest("button, a, summary");
  const [way, turn] = event.shiftKey ? ([-1, 1] as const) : ([1, KEY_TURN] as const);
  const commands: Record<string, (() => unknown) | undefined> = {
    enter: onControl ? undefined : () => enter(table, event),
    " ": onControl ? undefined : () => enter(table, event),
    escape: () => {
      if (!playback.live.value) playback.skip();
      else if (advice.steps.value || advice.heeded.value) advice.dismiss();
      else pointers.abandon(true);
    },
    n: () => nextStand(table, way),
    t: () => nextTarget(table, way),
    q: () => hand.turn(-turn),
    e: () => hand.turn(turn),
    c: () => hand.selected.value && hand.selectCommand(hand.selected.value.command),
    a: () => hand.selectAll(),
    s: () => hand.decision.value && advice.ask(),
    u: undo,
    p: game.friendly && !game.spectator ? () => ping(table, event) : undefined,
    r: () => hand.use("ruler"),
    f: () => table.turn(),
    "+": () => camera.zoomBy(1.25),
    "=": () => camera.zoomBy(1.25),
    "-": () => camera.zoomBy(0.8),
    "0": () => table.showArmies(),
    "?": () => table.open("primer"),
  };
  return commands[key];
}

export function press(table: Table, pointers: Pointers, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (target.closest("input, select, textarea") || document.querySelector("dialog[open]")) return;
  const obey = command(table, pointers, event);
  if (!obey) return;
  event.preventDefault();
  obey();
  // Enter must now confirm the plan, and not press whichever button was last used.
  if (table.hand.plan.value?.stage === "posed" && target instanceof HTMLElement) target.blur();
}
