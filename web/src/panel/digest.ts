import { deals } from "../game/history";
import type { Beat, Card, Dispatch, EventKind, UnitId } from "../wire";

/** An event, with its beat's place in the history and its own place in the beat. */
export type Item = { event: Dispatch; beat: number; nth: number };

/** The fewest alike that are folded into one line. */
const RUN = 3;
const ROLLS: EventKind[] = ["fire", "melee", "test"];

/** What a routine event has in common with others: plain marches, or one effect on stand after stand. */
function likeness({ kind, units, text, trail }: Dispatch, name: (unit: UnitId) => string): string | null {
  const [unit, other] = units;
  if (unit === undefined || other !== undefined) return null;
  if (kind === "move") return "move";
  return kind === "effect" && !trail ? text.replace(name(unit), "") : null;
}

/**
 * Whether a beat carries on from those before it: the rules working out what a roll did, or a unit's reaction to
 * what has just been done to it. A player's fresh order never does.
 */
function follows({ seat, events: [first] }: Beat, before: Item[]): boolean {
  const [unit = -1] = first?.units ?? [];
  const [last] = before.slice(-1);
  const rolled = before.some(({ event }) => ROLLS.includes(event.kind) && event.units.includes(unit));
  const attacked = before.some(({ event }) => event.units.length > 1 && event.units.includes(unit));
  if (seat === null) return attacked || (rolled && first?.kind === "effect");
  return attacked && first?.kind === "test" && last?.event.kind === "test";
}

/** The beats from `from` up to `to` as episodes, each an order and all that came of it. Cards are left out. */
export function episodes(beats: Beat[], from: number, to: number, cards: Card[]): Item[][] {
  const found: Item[][] = [];
  beats.slice(from, to).forEach((beat, offset) => {
    const items = beat.events
      .map((event, nth) => ({ event, beat: from + offset, nth }))
      .filter(({ event }) => (event.kind !== "turn" || event.working.length) && !deals(event, cards));
    const last = found.at(-1);
    const phase = beats[last?.[0]?.beat ?? -1]?.clock.phase;
    if (last && phase === beat.clock.phase && follows(beat, last)) last.push(...items);
    else if (items.length) found.push(items);
  });
  return found;
}

/** Episodes latest first, but with cause before effect, and routine runs folded. */
export function digest(told: Item[][], name: (unit: UnitId) => string): Item[][] {
  const runs: { like: string | null; items: Item[] }[] = [];
  for (const item of told.toReversed().flat()) {
    const [like, last] = [likeness(item.event, name), runs.at(-1)];
    if (like !== null && last?.like === like) last.items.push(item);
    else runs.push({ like, items: [item] });
  }
  return runs.flatMap(({ items }) => (items.length < RUN ? items.map((item) => [item]) : [items]));
}
