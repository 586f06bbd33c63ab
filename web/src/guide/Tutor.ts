import { computed, effect, type Signal, signal } from "@preact/signals";
import { api } from "../api";
import { preferences, recall, remember } from "../common/memory";
import { sitDown } from "../game/seats";
import type { Table } from "../table/context";
import { controlsAt } from "./controls";
import { FIRST_BATTLE, type Occasion, PROMPTS, type Prompt } from "./lesson";
import { isSign, SIGNS } from "./signs";

/** `done` holds the prompts that have been learnt or passed over. */
type Progress = { done: string[]; hidden: boolean };

export async function beginLesson(): Promise<void> {
  const seating = await api.create(FIRST_BATTLE);
  remember(`guide.${seating.id}`, { done: [], hidden: false } satisfies Progress);
  sitDown(seating);
}

/**
 * Chooses the prompt for the moment. It only watches: there is no set order, so a player who does something
 * else is met wherever he has got to.
 */
export class Tutor {
  private readonly progress: Signal<Progress>;

  readonly hidden = computed(() => this.progress.value.hidden);

  readonly prompt = computed((): Prompt | undefined => {
    const { done, hidden } = this.progress.value;
    const { game, playback } = this.table;
    if (hidden || playback.replaying.value || (playback.live.value && game.state.value.result))
      return undefined;
    return PROMPTS.find(({ id, when }) => !done.includes(id) && this.holds(when));
  });

  private constructor(
    private readonly table: Table,
    progress: Progress,
  ) {
    this.progress = signal(progress);
  }

  /** Null unless this game was begun as the guided battle. */
  static at(table: Table): Tutor | null {
    const progress = recall<Progress>(`guide.${table.game.id}`);
    return progress ? new Tutor(table, progress) : null;
  }

  /** Notes what the player does, whether or not he has been asked to. Returns the way to stop. */
  follow(): () => void {
    const learn = (shown: (deed: string) => boolean): void => {
      for (const { id, until } of PROMPTS) if (until && shown(until)) this.pass(id);
    };
    const pressed = ({ target }: Event): void => {
      const controls: string[] = target instanceof Element ? controlsAt(target) : [];
      learn((deed) => controls.includes(deed));
    };
    addEventListener("click", pressed, true);
    const stop = effect(() => {
      learn((deed) => isSign(deed) && SIGNS[deed](this.table));
      if (this.table.game.state.value.result) preferences.taught.value = true;
    });
    return () => {
      removeEventListener("click", pressed, true);
      stop();
    };
  }

  private holds({ sign, phase, button, from = 0, to = Infinity }: Occasion): boolean {
    const decision = this.table.hand.decision.value;
    const clock = this.table.playback.clock.value;
    // A question or a playback is no time for anything else.
    const free = sign === "watching" || sign === "asked" || Boolean(decision && !decision.form);
    return (
      free &&
      clock.turn >= from &&
      clock.turn <= to &&
      (!phase || phase === clock.phase) &&
      (!button || Boolean(decision?.buttons.some(({ label }) => label === button))) &&
      (!sign || SIGNS[sign](this.table))
    );
  }

  private note(change: Partial<Progress>): void {
    this.progress.value = { ...this.progress.peek(), ...change };
    remember(`guide.${this.table.game.id}`, this.progress.peek());
  }

  pass(id: string): void {
    const { done } = this.progress.peek();
    if (!done.includes(id)) this.note({ done: [...done, id] });
  }

  hide(hidden: boolean): void {
    this.note({ hidden });
  }
}
