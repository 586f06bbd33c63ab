import { batch, computed, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Failure, failure, Seat } from "../api";
import { unitOf } from "../common/measure";
import { preferences, recall, remember } from "../common/memory";
import { withSeats } from "../game/seats";
import type { Action, Desk, Earlier, Entering, Prompt, Reading, Scenario, Setting, UnitId } from "../wire";

const USUAL_ENTRIES = 40;

type Mending = { earlier: Earlier; prompt: Prompt };

/** An umpired game, and the line that is being typed into it. */
export class Clerk {
  readonly desk: Signal<Desk>;
  readonly line: Signal<string>;
  /** With the line that it is a reading of. */
  readonly reading = signal<(Reading & { line: string }) | null>(null);
  readonly refusal = signal<Failure | null>(null);
  readonly mending = signal<Mending | null>(null);
  readonly prompt = computed(() => this.mending.value?.prompt ?? this.desk.value.prompt);
  /** How many entries have been sent, and not yet answered. */
  readonly unanswered = signal(0);
  /** The journal from this entry on has not been read out yet. */
  readonly fresh = signal(0);
  readonly tags = computed(() => {
    const { view, labels } = this.desk.value;
    return new Map(view.units.map((card, nth) => [card.unit, { card, tag: labels[nth]?.tag ?? "" }]));
  });

  lastLine = "";
  private entries = USUAL_ENTRIES;
  private queue: Promise<unknown> = Promise.resolve();
  /** Rises with each refusal, so that what was typed ahead of it is not taken for another prompt. */
  private refusals = 0;
  private asking = false;

  private constructor(
    readonly id: string,
    readonly seat: Seat,
    readonly setting: Setting,
    desk: Desk,
  ) {
    this.desk = signal(desk);
    this.line = signal(recall<string>(`line.${id}`) ?? "");
    void this.read();
  }

  static open(id: string): Promise<Clerk> {
    return withSeats(id, async ([token]) => {
      if (!token) throw new Failure("This game has no umpire.", 403);
      const seat = new Seat(id, token);
      const [setting, desk] = await Promise.all([seat.setting(), seat.desk(USUAL_ENTRIES)]);
      return new Clerk(id, seat, setting, desk);
    });
  }

  get scenario(): Scenario {
    return this.setting.scenario;
  }

  readonly title = (unit: UnitId): string => {
    const known = this.tags.value.get(unit);
    return known ? `${known.tag} · ${known.card.name}` : "Not in play";
  };

  type(line: string): void {
    this.line.value = line;
    if (!this.mending.value) remember(`line.${this.id}`, line || undefined);
    void this.read();
  }

  private where(): Pick<Entering, "per_inch" | "mend"> {
    const { perInch } = unitOf(this.scenario.measure, preferences.yardstick.value);
    return { per_inch: perInch, mend: this.mending.value?.earlier };
  }

  /** One request at a time, and always the latest line in the end. */
  private async read(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    const asked = (): string => JSON.stringify([this.line.value, this.desk.value.seq, this.where()]);
    for (let last = ""; last !== asked(); ) {
      last = asked();
      const line = this.line.value;
      const reading = await this.seat.read({ line, ...this.where() }).catch(() => null);
      if (last === asked()) this.reading.value = reading && { ...reading, line };
    }
    this.asking = false;
  }

  /** Sends the line. It is given back if it is refused. */
  submit(): void {
    const line = this.line.value;
    this.lastLine = line || this.lastLine;
    this.line.value = "";
    this.send({ line }, line);
  }

  say(line: string): void {
    this.send({ line });
  }

  act(action: Action): Promise<boolean> {
    return this.send({ action });
  }

  private send(entry: Pick<Entering, "line" | "action">, typed?: string): Promise<boolean> {
    const refusals = this.refusals;
    this.unanswered.value++;
    const sent = this.queue.then(async () => {
      if (refusals !== this.refusals) return false;
      const before = this.desk.value;
      try {
        this.arrive(
          await this.seat.enter({ seq: before.seq, ...entry, ...this.where() }, this.entries),
          before,
        );
        return true;
      } catch (thrown) {
        this.refusals++;
        this.refusal.value = failure(thrown);
        if (typed !== undefined) this.type(typed);
        if (this.refusal.value.status === 409) await this.refresh();
        return false;
      }
    });
    this.queue = sent.finally(() => this.unanswered.value--);
    return sent;
  }

  private arrive(desk: Desk, before: Desk): void {
    batch(() => {
      // What follows from one order is read out together, however many prompts it takes.
      const last = before.entries.at(-1)?.entry ?? -1;
      if (before.prompt.kind === "orders" || this.mending.value) this.fresh.value = last + 1;
      this.fresh.value = Math.min(this.fresh.value, desk.entries.at(-1)?.entry ?? 0);
      this.desk.value = desk;
      this.refusal.value = null;
      this.reading.value = null;
      this.mending.value = null;
    });
    this.type(this.line.value);
  }

  /** For when another screen may have made entries. */
  async refresh(): Promise<void> {
    const desk = await this.seat.desk(this.entries).catch(() => null);
    if (!desk || desk.seq < this.desk.value.seq) return;
    if (desk.seq > this.desk.value.seq) this.mending.value = null;
    this.desk.value = desk;
    void this.read();
  }

  showEarlier(): Promise<void> {
    this.entries += 5 * USUAL_ENTRIES;
    return this.refresh();
  }

  /** Puts an earlier prompt in place of the present one, or with `null` puts the present one back. */
  async mend(earlier: Earlier | null): Promise<void> {
    try {
      const mending = earlier && { earlier, prompt: await this.seat.earlier(earlier) };
      this.mending.value = mending;
      this.refusal.value = null;
      this.type(mending?.prompt.line ?? recall<string>(`line.${this.id}`) ?? "");
    } catch (thrown) {
      this.refusal.value = failure(thrown);
    }
  }
}

export const ClerkContext = createContext<Clerk | null>(null);

export function useClerk(): Clerk {
  const clerk = useContext(ClerkContext);
  if (!clerk) throw new Error("there is no umpired game here");
  return clerk;
}
