import { batch, effect, signal } from "@preact/signals";
import { preferences } from "../common/memory";
import type { Action, GameState, Intended, Preview, Side } from "../wire";
import { describe } from "./describe";
import type { Game } from "./Game";
import type { Playback } from "./Playback";

export type Step = { action: Action; words: string; preview: Preview | null };

type Moment = { turn: string; phase: string; side: Side | null };

function momentOf({ seat, cuts, view: { clock } }: GameState): Moment {
  return { turn: [seat, cuts, clock.turn].join(), phase: [clock.phase, clock.card].join(), side: clock.side };
}

const isStill = (then: Moment | null, now: Moment): boolean =>
  then?.phase === now.phase && then.side === now.side;

/** What the computer general would do in the player's place. */
export class Advice {
  readonly steps = signal<Step[] | null>(null);
  /** What lies behind them. */
  readonly intentions = signal<Intended[]>([]);
  /** The veteran is being asked. */
  readonly thinking = signal(false);
  /** The general is being asked, or his steps are being taken. */
  readonly busy = signal(false);
  /** When his advice was last taken. For the rest of that turn he gives it unasked. */
  readonly heeded = signal<Moment | null>(null);
  /** He has been left to give every order of that phase. */
  readonly finishing = signal(false);

  constructor(
    private readonly game: Game,
    private readonly playback: Playback,
  ) {}

  /** Advice goes with the position, unless it is its own steps that change it. Returns the way to stop. */
  follow(): () => void {
    const stops = [
      this.game.footing.subscribe(() => this.busy.peek() || (this.steps.peek() && this.dismiss())),
      effect(() => this.attend()),
    ];
    return () => {
      for (const stop of stops) stop();
      this.dismiss();
    };
  }

  private attend(): void {
    const [heeded, state] = [this.heeded.value, this.game.state.value];
    if (!heeded || this.busy.value || this.game.busy.value || this.steps.value) return;
    const now = momentOf(state);
    // The sides may take turns within a phase, so the enemy's go does not end it.
    if (state.decision ? !isStill(heeded, now) : now.phase !== heeded.phase) this.finishing.value = false;
    if (now.turn !== heeded.turn || state.result) this.dismiss();
    else if (state.decision && !state.dice && (this.finishing.value || this.playback.live.value))
      void this.ask();
  }

  async ask(): Promise<void> {
    if (this.busy.peek()) return;
    const [state, footing, heeded] = [this.game.state.peek(), this.game.footing.peek(), this.heeded.peek()];
    const finishing = this.finishing.peek();
    this.busy.value = true;
    const steps = await this.consult(state);
    const ends = ({ action }: Step): boolean => action.type === "done";
    // Ending the phase is left to the player, who may want to change something first.
    const alone = steps.length === 1 && !isStill(heeded, momentOf(state));
    const orders = steps.filter((step) => finishing || alone || !ends(step));
    if (!orders.length) this.dismiss();
    else if (this.game.footing.peek() === footing && this.heeded.peek() === heeded) {
      if (finishing) await this.carryOut(orders);
      else this.steps.value = orders;
    }
    this.busy.value = false;
  }

  private async consult(state: GameState): Promise<Step[]> {
    this.thinking.value = preferences.counsel.peek();
    try {
      const general = this.thinking.peek() ? "veteran" : "regular";
      const { actions, previews, intentions } = await this.game.seat.hint(general);
      this.intentions.value = intentions;
      return actions.map((action, nth) => ({
        action,
        words: describe(action, state),
        preview: previews[nth] ?? null,
      }));
    } catch (error) {
      this.game.report(error);
      return [];
    } finally {
      this.thinking.value = false;
    }
  }

  /** Gives these orders unseen, until he is stopped or the player has dice to roll. */
  private async carryOut(steps: Step[]): Promise<void> {
    for (const { action } of steps) {
      if (!this.finishing.peek() || this.game.state.peek().dice) return;
      if (!(await this.game.act(action))) this.dismiss();
    }
  }

  /** Takes so many steps, and keeps the rest on show. */
  async accept(most = Infinity): Promise<void> {
    if (this.busy.peek()) return;
    this.busy.value = true;
    const moment = momentOf(this.game.state.peek());
    for (let taken = 0; taken < most; taken++) {
      const [step, ...rest] = this.steps.peek() ?? [];
      if (!step) break;
      if (!(await this.game.act(step.action)) || !this.steps.peek()) this.dismiss();
      else if (rest.length) this.steps.value = rest;
      else {
        this.steps.value = null;
        this.heeded.value = moment;
      }
    }
    this.busy.value = false;
  }

  /** Takes the steps on show, and leaves him the rest of the phase: its questions and its ending too. */
  async finishPhase(): Promise<void> {
    if (this.busy.peek()) return;
    this.finishing.value = true;
    await this.accept();
  }

  dismiss(): void {
    batch(() => {
      this.steps.value = null;
      this.heeded.value = null;
      this.finishing.value = false;
    });
  }
}
