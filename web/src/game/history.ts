import { between, distance, signed } from "../map/geometry";
import { centreOf } from "../map/sheet";
import type { Beat, Card, Clock, Dispatch, Pose, Scenario, Token, UnitId, Working } from "../wire";

/** The table once the first `count` beats have happened. */
export function tableAfter(beats: Beat[], count: number): Token[] {
  const table = new Map<UnitId, Token>();
  for (const beat of beats.slice(0, count)) {
    for (const token of beat.tokens) table.set(token.unit, token);
    for (const unit of beat.gone) table.delete(unit);
  }
  return [...table.values()];
}

/** The rolls that decide an event: those that succeed or fail die by die, if it has any. */
export function telling({ working }: Dispatch): Working[] {
  const rolls = working.filter(({ dice }) => dice.length);
  return rolls.some(({ scored }) => scored.length) ? rolls.filter(({ scored }) => scored.length) : rolls;
}

/** Whether an event only tells which card has come up. */
export const deals = ({ text, units }: Dispatch, cards: Card[]): boolean =>
  !units.length && cards.some(({ face }) => text.startsWith(face));

/** Events that are shown at once: moves made together, or a roll and what followed from it. */
export type Scene = Dispatch[];

const numbers = new WeakMap<Scene, number>();
let numbered = 0;

/** A key for each scene, so that its animations start afresh. */
export function keyOf(scene: Scene): number {
  if (!numbers.has(scene)) numbers.set(scene, numbered++);
  return numbers.get(scene) ?? 0;
}

/** The scenes that take the table from one beat up to, but not including, `to`. */
export type Passage = { scenes: Scene[]; to: number };

/** A plain move. One that names an enemy is a charge, and is worth watching by itself. */
const marches = (beat: Beat): boolean =>
  beat.events.length > 0 && beat.events.every(({ kind, units }) => kind === "move" && units.length < 2);

/** A test that sends nobody running. */
const tests = ({ events }: Beat): boolean => events[0]?.kind === "test" && !events.some((one) => one.trail);

/** How many tests are shown at once. */
const MOST_TESTS = 4;
/** Moves that end within so many inches of each other can be watched at once. */
const NEAR = 24;

function goTogether(first: Beat, next: Beat, sofar: number): boolean {
  if (tests(first)) return tests(next) && sofar < MOST_TESTS;
  const [one, other] = [first.tokens[0], next.tokens[0]];
  if (!one || !other || !marches(first) || !marches(next) || next.seat !== first.seat) return false;
  return one.command === other.command || distance(centreOf(one.pose), centreOf(other.pose)) < NEAR;
}

/** The next beat as scenes. Neighbours' moves go together, as do tests, so that a turn is soon told. */
export function passage(beats: Beat[], from: number): Passage {
  const first = beats[from];
  let to = from + 1;
  for (let next = beats[to]; first && next && goTogether(first, next, to - from); next = beats[to]) to++;
  const scenes: Scene[] = [];
  for (const event of beats.slice(from, to).flatMap((beat) => beat.events)) {
    const scene = scenes.at(-1);
    const moving = (one: Dispatch | undefined): boolean => one?.kind === "move" || Boolean(one?.trail);
    const movesTwice = event.trail && scene?.some((other) => other.trail?.unit === event.trail?.unit);
    const likeToo = ["test", "plan"].includes(event.kind) && scene?.[0]?.kind === event.kind;
    const follows = moving(event) ? moving(scene?.[0]) && !movesTwice : event.kind === "effect" || likeToo;
    if (scene && follows) scene.push(event);
    else scenes.push([event]);
  }
  return { scenes, to };
}

/** Turning through this many degrees takes as long as marching an inch. */
const DEGREES_AN_INCH = 30;

/** Where a piece is when it has gone a share of the way along a path. */
export function poseAlong(path: Pose[], share: number): Pose | undefined {
  const legs = path.slice(1).map((to, nth) => {
    const from = path[nth] ?? to;
    const turn = signed(to.facing - from.facing);
    return {
      from,
      to,
      turn,
      time: distance(centreOf(from), centreOf(to)) + Math.abs(turn) / DEGREES_AN_INCH,
    };
  });
  let left = share * legs.reduce((sum, leg) => sum + leg.time, 0);
  for (const { from, to, turn, time } of legs) {
    if (left < time) {
      const [x, y] = between(centreOf(from), centreOf(to), left / time);
      return { x, y, facing: from.facing + (turn * left) / time };
    }
    left -= time;
  }
  return path.at(-1);
}

/** A side's turn or card, and the beats from `from` up to `to` that it covers. */
export type Chapter = { clock: Clock; from: number; to: number };

export function chapters(beats: Beat[]): Chapter[] {
  const found: Chapter[] = [];
  beats.forEach(({ clock }, nth) => {
    const last = found.at(-1);
    if (last?.clock.turn === clock.turn && last.clock.side === clock.side && last.clock.card === clock.card)
      last.to = nth + 1;
    else found.push({ clock, from: nth, to: nth + 1 });
  });
  return found;
}

/** "Turn 2, British"; or with cards, "Turn 2, A♠ First brigade". */
export function chapterTitle({ clock }: { clock: Clock }, scenario: Scenario, cards: Card[]): string {
  const side = clock.side === null ? "" : scenario.sides[clock.side].name;
  const who = clock.card
    ? `${clock.card} ${cards.find(({ face }) => face === clock.card)?.label ?? side}`
    : side;
  return [clock.turn ? `Turn ${clock.turn}` : "Before the battle", who].filter(Boolean).join(", ");
}

/** The deck as it stood when the beat at `cursor` happened. */
export function deckAt(cards: Card[], beats: Beat[], cursor: number): Card[] {
  const clock = (beats[cursor] ?? beats.at(-1))?.clock;
  const drawn = beats
    .slice(0, cursor)
    .flatMap((beat) => (beat.clock.turn === clock?.turn ? [beat.clock.card] : []));
  return cards.map((card) => ({
    ...card,
    state: card.face === clock?.card ? "in-play" : drawn.includes(card.face) ? "played" : "in-deck",
  }));
}
