import { batch, computed, signal } from "@preact/signals";
import { distance } from "../map/geometry";
import { centreOf } from "../map/sheet";
import type {
  Action,
  Choice,
  CommandId,
  Drag,
  Intent,
  Point,
  Preview,
  Remark,
  Token,
  UnitCard,
  UnitId,
} from "../wire";
import type { Game } from "./Game";
import { Glass } from "./Glass";
import { Latest } from "./Latest";
import type { Playback } from "./Playback";

/**
 * Something that the player is thinking of doing. It is `held` under a pressed pointer and done on letting
 * go, `weighed` while only pointed at, or `posed` and waiting to be confirmed.
 */
export type Plan = { intent: Intent; stage: "held" | "weighed" | "posed"; choice?: Choice };

export type Tool = "ruler" | "box" | "override" | "ping";

/** Why a plan is refused, or as a mere warning why it falls short. */
export const shortfall = (preview: Preview | null): Remark | null =>
  preview?.refusal ? { ...preview.refusal, tone: preview.action ? "warning" : "bad" } : null;

/** The player's hand over the table: what is selected, what is pointed at, and what is planned. */
export class Hand {
  private readonly chosen = signal<UnitId[]>([]);
  readonly pointed = signal<UnitId | null>(null);
  /** The enemy that is pointed at has been picked, and stays so until one of the offers is taken. */
  readonly choosing = signal(false);
  readonly plan = signal<Plan | null>(null);
  readonly tool = signal<Tool | null>(null);
  /** A form's field that is waiting for a place on the map. */
  readonly picking = signal<((at: Point) => void) | null>(null);

  private readonly previews = new Latest<Intent, Preview>(
    (intent) => this.foresee(intent),
    (error) => this.game.report(error),
  );
  readonly glass: Glass;
  /** The selected piece has been given an order against a target. */
  private spent = false;
  /** The selected piece was picked up for the player, so a click on it does not mean to put it down. */
  private passed = false;

  readonly decision = computed(() => (this.playback.live.value ? this.game.state.value.decision : null));
  readonly cards = computed(() => new Map(this.playback.view.value.units.map((card) => [card.unit, card])));
  readonly tokens = computed(() => new Map(this.playback.tokens.value.map((token) => [token.unit, token])));
  /** The first leads when they are moved. */
  readonly selection = computed(() => this.chosen.value.filter((unit) => this.cards.value.has(unit)));
  readonly selected = computed((): UnitCard | undefined =>
    this.cards.value.get(this.selection.value[0] ?? -1),
  );
  readonly overriding = computed(
    () => this.tool.value === "override" && this.game.state.value.can_override && this.playback.live.value,
  );
  readonly movers = computed(() => this.selection.value.filter((unit) => this.mayMove(unit)));
  readonly preview = computed(() => this.previews.heard.value?.reply ?? null);
  /** The preview on show is of an earlier position, or has yet to come. */
  readonly unsure = computed(() => this.previews.heard.value?.question !== this.plan.value?.intent);
  /** The orders against the enemy that is pointed at, when there are several to choose from. */
  readonly offers = computed((): Choice[] => {
    const choices = this.choicesAt(this.pointed.value);
    const busy = this.overriding.value || (this.plan.value && this.plan.value.stage !== "weighed");
    return choices.length > 1 && !busy ? choices : [];
  });
  /** The pieces that have ghosts, as text, so that it changes only when they do and not as the ghosts move. */
  readonly lifted = computed(() => (this.preview.value?.ghosts ?? []).map(({ token }) => token.unit).join());
  /** The target of the order in hand, or else the enemy that is pointed at. */
  readonly aimed = computed(() => {
    const pointed = this.pointed.value ?? -1;
    return (
      this.plan.value?.choice?.target ??
      (this.opposed(this.selection.value[0] ?? -1, pointed) ? pointed : null)
    );
  });
  readonly drag = computed((): Drag | null => {
    const intent = this.plan.value?.intent;
    return intent?.type === "drag" ? intent : null;
  });

  constructor(
    private readonly game: Game,
    private readonly playback: Playback,
  ) {
    this.glass = new Glass(game);
  }

  /** Keeps zones and remarks true to the game and the selection. Returns the way to stop. */
  follow(): () => void {
    const moment = computed(() => {
      const { seat, view } = this.game.state.value;
      return [seat, view.clock.turn, view.clock.side, view.clock.phase, view.clock.card].join();
    });
    const subject = computed(() => {
      const [unit, ...more] = this.selection.value;
      if (unit === undefined || more.length || !this.playback.live.value) return null;
      // An override can bring back a unit that is off the table.
      return this.tokens.value.has(unit) || this.overriding.value ? unit : null;
    });
    const sight = (): void => {
      const [unit, other] = [subject.value, this.pointed.value];
      this.glass.sight(unit !== null && other !== null && this.opposed(unit, other) ? [unit, other] : null);
    };
    const inspect = (): void => {
      this.glass.inspect(subject.value);
      sight();
    };
    const asked = computed(() => this.decision.value && this.game.footing.value);
    const stops = [
      moment.subscribe(() => this.select([])),
      asked.subscribe(() => {
        this.choosing.value = false;
        this.drop();
      }),
      subject.subscribe(inspect),
      this.game.state.subscribe(inspect),
      // An ally may have moved into the way of the plan in hand.
      this.game.state.subscribe(
        ({ shared }) => shared && this.plan.value && this.previews.ask(this.plan.value.intent),
      ),
      this.pointed.subscribe(sight),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** An override needs no ruling, so its ghost is drawn where it is put. */
  private async foresee(intent: Intent): Promise<Preview> {
    const token = intent.type === "drag" ? this.tokens.peek().get(intent.units[0] ?? -1) : undefined;
    if (!this.overriding.peek() || intent.type !== "drag" || !token) return this.game.seat.preview(intent);
    const pose = { x: intent.to[0], y: intent.to[1], facing: intent.facing ?? token.pose.facing };
    const far = distance(centreOf(token.pose), intent.to);
    const ghost = { token: { ...token, pose }, path: [token.pose, pose], distance: far };
    return {
      action: { type: "override", unit: token.unit, to: pose, values: {} },
      prompt: `Let go to put ${token.name} here, whatever the rules say.`,
      ghosts: [{ ...ghost, spent: 0, allowance: 0, turned: 0, sure: null }],
      remarks: [],
      refusal: null,
      forecasts: [],
    };
  }

  opposed(unit: UnitId, other: UnitId): boolean {
    const [one, two] = [this.tokens.value.get(unit), this.tokens.value.get(other)];
    return Boolean(one && two && one.side !== two.side);
  }

  mayMove(unit: UnitId): boolean {
    if (this.overriding.value) return this.tokens.value.has(unit);
    return Boolean(this.decision.value && this.cards.value.get(unit)?.movable);
  }

  select(units: UnitId[]): void {
    this.spent = false;
    this.passed = false;
    batch(() => {
      this.drop();
      this.pointed.value = null;
      this.choosing.value = false;
      this.chosen.value = this.overriding.value ? units.slice(0, 1) : units;
    });
  }

  /** Adds a piece of the same side to the selection, or takes it out. */
  toggle(unit: UnitId): void {
    const others = this.selection.value.filter((one) => one !== unit && !this.opposed(one, unit));
    this.select(this.selection.value.includes(unit) ? others : [...others, unit]);
  }

  /** Selects a command and those under it. The selected piece, if one of them, still leads. */
  selectCommand(command: CommandId): void {
    const { commands } = this.game.scenario;
    const within = (one: CommandId | null | undefined): boolean =>
      one !== null && one !== undefined && (one === command || within(commands[one]?.under));
    const lead = this.selection.value[0];
    const units = this.playback.tokens.value.filter((token) => within(token.command)).map(({ unit }) => unit);
    this.select(units.sort((a, b) => Number(b === lead) - Number(a === lead)));
  }

  /** Selects all of the player's pieces that can move now. */
  selectAll(): void {
    const movable = [...this.tokens.value.keys()].filter((unit) => this.mayMove(unit));
    this.select([...new Set([...this.movers.value, ...movable])]);
  }

  /** The selected piece's orders against a target: those that are allowed, or with `barred` the others. */
  choicesAt(target: UnitId | null, barred = false): Choice[] {
    if (target === null || !this.decision.value || this.selection.value.length !== 1) return [];
    const actions = this.selected.value?.actions ?? [];
    return actions.filter((choice) => choice.target === target && Boolean(choice.refusal) === barred);
  }

  /** Points at a piece, or at nothing. If there is only one order against it, that is weighed. */
  point(unit: UnitId | null): void {
    const stage = this.plan.value?.stage;
    if (unit === this.pointed.value || stage === "posed" || this.choosing.value) return;
    this.pointed.value = unit;
    const [only, other] = this.choicesAt(unit);
    if (stage !== "held") this.weigh(other ? undefined : only);
  }

  /** Picks a target: gives the one order against it, or lays several out. False if there is none at all. */
  engage(unit: UnitId | null, seen: boolean): boolean {
    const [first = this.choicesAt(unit, true)[0], other] = this.choicesAt(unit);
    if (!first) return false;
    if (other || this.plan.value?.choice?.target !== unit) this.select(this.selection.value);
    this.point(unit);
    if (other) this.choosing.value = true;
    else this.order(first, seen);
    return true;
  }

  /** Shows an order's odds for as long as it is pointed at. */
  weigh(choice: Choice | undefined): void {
    if (this.plan.value && this.plan.value.stage !== "weighed") return;
    if (!choice || choice.refusal) this.drop();
    else if (this.plan.value?.choice !== choice) this.propose(choice, "weighed");
  }

  /** Gives an order at once if it has no target or its odds are on show; otherwise shows them first. */
  order(choice: Choice, seen: boolean): void {
    const plan = this.plan.value;
    const shown = plan?.choice === choice && (plan.stage === "posed" || (seen && this.preview.value));
    if (choice.refusal) this.game.notice.value = choice.refusal;
    else if (shown || choice.target === null) void this.give(choice.action);
    else this.propose(choice, "posed");
  }

  private propose(choice: Choice, stage: Plan["stage"]): void {
    const intent: Intent = { type: "action", action: choice.action };
    batch(() => {
      this.previews.drop();
      this.plan.value = { intent, stage, choice };
      if (stage === "posed") this.pointed.value = choice.target;
    });
    this.previews.ask(intent);
  }

  /** The piece that leads a move, and where it is planned to go so far. */
  get lead(): { token: Token; drag: Drag } | undefined {
    const units = this.drag.value?.units ?? this.movers.value;
    // A unit that is coming onto the table has only its ghost.
    const token =
      this.tokens.value.get(units[0] ?? -1) ?? (this.drag.value && this.preview.value?.ghosts[0]?.token);
    return token ? { token, drag: this.drag.value ?? { units, to: centreOf(token.pose) } } : undefined;
  }

  move(drag: Drag, stage: Plan["stage"]): void {
    const intent: Intent = { ...drag, type: "drag" };
    batch(() => {
      if (!this.drag.value) this.previews.drop();
      this.plan.value = { intent, stage };
      this.pointed.value = drag.onto ?? null;
      this.choosing.value = false;
      this.game.notice.value = null;
    });
    this.previews.ask(intent);
  }

  /** Turns the planned move, or the selected piece where it stands. */
  turn(by: number): void {
    const { lead } = this;
    if (!lead) return;
    const facing =
      lead.drag.facing ?? this.preview.value?.ghosts[0]?.token.pose.facing ?? lead.token.pose.facing;
    this.move(
      { ...lead.drag, facing: (facing + by) % 360 },
      this.plan.value?.stage === "held" ? "held" : "posed",
    );
  }

  /** Leaves a held plan on the table, to be confirmed. */
  pose(): void {
    if (this.plan.value) this.plan.value = { ...this.plan.value, stage: "posed" };
  }

  drop(): void {
    batch(() => {
      this.plan.value = null;
      this.previews.drop();
    });
  }

  /** Does what the preview of the plan's last position promised. */
  async commit(): Promise<void> {
    const plan = this.plan.value;
    if (!plan) return;
    if (plan.choice) return this.give(plan.choice.action);
    const preview = await this.previews.final();
    if (this.plan.value !== plan) return;
    if (preview?.action) await this.give(preview.action);
    else this.drop();
    // A move that fell short says why, too.
    this.game.notice.value ??= shortfall(preview);
  }

  async give(action: Action): Promise<void> {
    const plan = this.plan.value;
    this.spent = action.type === "order" && action.target !== undefined;
    await this.game.act(action);
    if (this.plan.value === plan) this.drop();
    this.pointed.value = null;
    this.choosing.value = false;
  }

  /** A click or tap on a piece. With `hovered`, the player has had the chance to see what it would do. */
  tap(token: Token, hovered: boolean): void {
    const { unit } = token;
    const [first, ...more] = this.selection.value;
    const { lead } = this;
    this.game.notice.value = null;
    if (!this.overriding.value && this.engage(unit, hovered)) return;
    if (lead && !this.overriding.value && this.opposed(lead.token.unit, unit)) {
      if (lead.drag.onto === unit) void this.commit();
      else this.move({ units: lead.drag.units, to: centreOf(token.pose), onto: unit }, "posed");
    } else if (first !== undefined && this.opposed(first, unit) && !hovered && this.pointed.value !== unit) {
      this.drop();
      this.point(unit);
    } else {
      this.select(first === unit && !more.length && !this.plan.value && !this.passed ? [] : [unit]);
    }
  }

  /** A click or tap on open ground. */
  tapGround(at: Point): void {
    const units = this.drag.value?.units ?? this.movers.value;
    if (this.choosing.value) this.cancel();
    else if (units.length) this.move({ units, to: at, facing: this.drag.value?.facing }, "posed");
    else this.select([]);
  }

  /** Selects the next piece that has yet to act, and returns it. */
  next(way: 1 | -1): UnitId | undefined {
    // Commanders follow their troops, so they come last.
    const rank = (unit: UnitId): number =>
      unit + (this.tokens.value.get(unit)?.symbol === "commander" ? 1e6 : 0);
    const after = (one: UnitId, other: UnitId): number => way * (rank(one) - rank(other));
    const waiting = (this.decision.value?.units ?? []).toSorted(after);
    const current = this.selection.value[0];
    const unit = waiting.find((one) => current !== undefined && after(one, current) > 0) ?? waiting[0];
    if (unit !== undefined) this.select([unit]);
    return unit;
  }

  /** Once a piece has had its shot the next is picked up, so that a volley is one click. Returns it, if so. */
  passOn(): UnitId[] {
    const decision = this.decision.value;
    if (!this.spent || decision?.kind !== "order" || this.game.state.value.dice) return [];
    if (decision.units.includes(this.selection.value[0] ?? -1)) return [];
    this.passed = this.next(1) !== undefined;
    return this.passed ? this.selection.value : [];
  }

  /** Steps back: from a plan, then from a tool, then from the selection. */
  cancel(): void {
    this.game.notice.value = null;
    if (this.picking.value) this.picking.value = null;
    else if (this.choosing.value || (this.plan.value && this.plan.value.stage !== "weighed"))
      this.select(this.selection.value);
    else if (this.tool.value) this.tool.value = null;
    else this.select([]);
  }

  use(tool: Tool): void {
    this.tool.value = this.tool.value === tool ? null : tool;
    this.select(this.selection.value);
  }
}
