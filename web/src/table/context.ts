import { computed, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { preferences } from "../common/memory";
import type { Audience } from "../friends/Party";
import { Advice } from "../game/Advice";
import type { Game } from "../game/Game";
import { Hand } from "../game/Hand";
import { Playback } from "../game/Playback";
import { Tutor } from "../guide/Tutor";
import { corners } from "../map/footprint";
import { marksOf } from "../map/marks";
import { centreOf } from "../map/sheet";
import type { GameState, Point, Side, UnitId } from "../wire";
import { Camera } from "./Camera";

export type Leaf = "primer" | "roster" | "rules" | "briefing" | "settings" | "report";

/** A game laid out in front of a player: all that the parts of the screen share. */
export class Table {
  readonly playback: Playback;
  readonly hand: Hand;
  readonly advice: Advice;
  readonly camera: Camera;
  /** Only in the guided battle. */
  readonly tutor: Tutor | null;
  /** The dialog that is open. */
  readonly leaf = signal<Leaf | null>(null);
  /** Quarter turns that the player has given the table. */
  private readonly quarters = signal(0);
  /** The place on the table that the pointer is over, or last touched. */
  readonly pointer = signal<Point | null>(null);
  /** The ruler's two ends. */
  readonly ruler = signal<[Point, Point] | null>(null);
  /** Opposite corners of a selection box. */
  readonly box = signal<[Point, Point] | null>(null);

  /** Who sees where the player points. */
  readonly audience: Signal<Audience>;

  readonly marks = computed(() => marksOf(this.playback.standing.value, this.camera.lens.value.scale));

  /** The side that is at the near edge. */
  private readonly near: Signal<Side>;
  private readonly up = computed(
    () => this.game.scenario.sides[this.near.value].facing + 90 * this.quarters.value,
  );

  constructor(readonly game: Game) {
    this.near = signal(game.side.peek());
    this.audience = signal(game.party.allied.peek() ? "side" : "all");
    this.playback = new Playback(game);
    this.hand = new Hand(game, this.playback);
    this.advice = new Advice(game, this.playback);
    this.camera = new Camera(game.scenario.table, this.up);
    this.tutor = Tutor.at(this);
  }

  /** Sets it all going. Returns the way to stop. */
  follow(): () => void {
    const measured = computed(() => this.camera.size.value[0] > 0);
    const frame = (): unknown => measured.value && this.showArmies();
    const advised = computed(() => this.advice.steps.value !== null);
    const unasked = (): boolean => this.advice.heeded.peek() !== null && !this.advice.finishing.peek();
    const posed = computed(() => {
      const plan = this.hand.plan.value;
      return plan?.stage === "posed" ? (plan.choice?.target ?? null) : null;
    });
    const showQuestion = (): void => {
      const decision = this.hand.decision.value;
      if (decision?.form && measured.value) this.reveal(decision.units);
    };
    // A card can call on troops anywhere.
    const called = computed(() => {
      const { turn, card } = this.game.state.value.view.clock;
      const decision = this.hand.decision.value;
      return measured.value && card && decision && !decision.form ? `${turn} ${card}` : "";
    });
    const showCalled = (card: string): void => {
      const units = this.hand.decision.value?.units ?? [];
      if (card && !this.places(units).some((at) => this.camera.sees(at))) this.reveal(units);
    };
    // Hot seat passes to and fro too often for the table to turn at every card or reaction.
    const face = ({ view: { clock }, decision }: GameState): void => {
      const side = this.game.side.peek();
      if (decision && !decision.form && clock.side === side && !clock.card && preferences.facing.peek())
        this.near.value = side;
    };
    const stops = [
      this.game.state.subscribe(face),
      this.playback.follow(),
      this.hand.follow(),
      this.advice.follow(),
      this.tutor?.follow(),
      measured.subscribe(frame),
      this.up.subscribe(frame),
      this.playback.scene.subscribe((scene) => {
        const ends = (scene ?? []).flatMap((event) => event.trail?.path.slice(-1) ?? []).map(centreOf);
        this.camera.reveal([...ends, ...this.places(scene?.[0]?.units ?? [])]);
      }),
      this.hand.decision.subscribe(showQuestion),
      called.subscribe(showCalled),
      posed.subscribe((target) => target !== null && this.reveal([target])),
      // On a phone the question's drawer takes part of the map.
      this.camera.size.subscribe(showQuestion),
      advised.subscribe((shown) => shown && this.hand.select([])),
      // A player who picks up a stand has taken over again.
      this.hand.selected.subscribe((card) => card && unasked() && this.advice.dismiss()),
      this.hand.decision.subscribe(() => this.reveal(this.hand.passOn())),
      this.hand.tool.subscribe(() => {
        this.ruler.value = null;
      }),
    ];
    return () => {
      for (const stop of stops) stop?.();
    };
  }

  private places(units: UnitId[]): Point[] {
    return units.flatMap((unit) => this.hand.tokens.value.get(unit)?.pose ?? []).map(centreOf);
  }

  reveal(units: UnitId[]): void {
    const ends = units.flatMap((unit) => this.hand.tokens.value.get(unit) ?? []).flatMap(corners);
    this.camera.reveal([...this.places(units), ...ends]);
  }

  /** Selects a piece that was named somewhere else than on the map. */
  find(unit: UnitId): void {
    this.hand.select([unit]);
    this.reveal([unit]);
  }

  showArmies(): void {
    const tokens = this.playback.tokens.value;
    const own = tokens.filter((token) => token.side === this.game.side.value);
    const zones = this.playback.view.value.zones.flatMap((zone) => zone.outline);
    const objectives = this.game.scenario.objectives.map(({ at }) => at);
    this.camera.frame(
      [...tokens.map(({ pose }) => centreOf(pose)), ...objectives, ...zones],
      own.map(({ pose }) => centreOf(pose)),
    );
  }

  /** Points a place out to the other players. */
  ping(at: Point, to = this.audience.value): void {
    this.game.ping(at, to);
    if (this.hand.tool.value === "ping") this.hand.tool.value = null;
  }

  turn(): void {
    this.quarters.value = (this.quarters.value + 1) % 4;
  }

  open(leaf: Leaf | null): void {
    this.leaf.value = leaf;
  }
}

export const TableContext = createContext<Table | null>(null);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("part of the table is drawn outside it");
  return table;
}
