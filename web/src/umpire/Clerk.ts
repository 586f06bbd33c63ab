import { batch, computed, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Failure, failure, Seat } from "../api";
import { unitOf } from "../common/measure";
import { preferences, recall, remember } from "../common/memory";
import { Courier, pause } from "../friends/Courier";
import { Party } from "../friends/Party";
import { withSeats } from "../game/seats";
import type {
  Action,
  Desk,
  Earlier,
  Entering,
  Holder,
  Prompt,
  Reading,
  Scenario,
  Setting,
  UnitId,
} from "../wire";

const USUAL_ENTRIES = 40;
/** How often the desk is asked for where no socket tells of a change, in milliseconds. */
const GLANCE = 2000;

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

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
  /** The umpire has called for a verdict. */
  readonly stopped = computed(() =>
    this.desk.value.entries.some(({ parts }) => parts.some(({ kind }) => kind === "over")),
  );
  /** How many entries have been sent, and not yet answered. */
  readonly unanswered = signal(0);
  /** The journal from this entry on has not been read out yet. */
  readonly fresh = signal(0);
  readonly tags = computed(() => {
    const { view, labels } = this.desk.value;
    return new Map(view.units.map((card, nth) => [card.unit, { card, tag: labels[nth]?.tag ?? "" }]));
  });

  readonly party: Party;
  readonly courier = new Courier({
    hear: async (news) => (news.type === "desk" ? this.catchUp() : this.party.hear(news)),
    poll: async (waiting) => {
      if (waiting) await pause(GLANCE);
      await this.catchUp();
    },
  });

  lastLine = "";
  /** A line whose reply was lost, and the `seq` that it was sent with. */
  private unsure: { seq: number; line?: string } | null = null;
  private entries = USUAL_ENTRIES;
  private queue: Promise<unknown> = Promise.resolve();
  /** Rises with each refusal, so that what was typed ahead of it is not taken for another prompt. */
  private refusals = 0;
  private asking = false;
  /** News came while an entry was on its way, and has yet to be fetched. */
  private behind = false;

  private constructor(
    readonly id: string,
    readonly seat: Seat,
    readonly setting: Setting,
    desk: Desk,
  ) {
    this.desk = signal(desk);
    this.party = new Party({
      id,
      scenario: setting.scenario,
      umpired: true,
      seat: () => seat,
      standing: this.desk,
    });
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

  get holder(): Holder {
    return this.desk.peek().holder;
  }

  /** This is the umpire's own desk, and not a player's or a spectator's. */
  get umpiring(): boolean {
    return this.holder === "umpire";
  }

  /** Follows the entries that are made on other screens. Returns the way to stop. */
  follow(): () => void {
    this.courier.start(this.seat);
    return () => this.courier.stop();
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
    if (this.asking || this.holder === "watcher") return;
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

  /** Takes back the end of the battle, with whatever was answered for its verdict. */
  async playOn(): Promise<void> {
    while ((await this.send({ line: "undo" })) && this.stopped.value);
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
        this.arrive(await this.seat.enter({ seq: before.seq, ...entry, ...this.where() }, this.entries));
        return true;
      } catch (thrown) {
        this.refusals++;
        this.refusal.value = failure(thrown);
        if (typed !== undefined) this.type(typed);
        if (this.courier.trouble(thrown)) this.unsure = { seq: before.seq, line: typed };
        return false;
      }
    });
    this.queue = sent.finally(() => {
      this.unanswered.value--;
      if (this.behind || this.refusal.value?.status === 409) void this.refresh();
    });
    return sent;
  }

  private show(desk: Desk): void {
    const before = this.desk.value;
    // What follows from one order is read out together, however many prompts it takes.
    const [last, latest] = [before.entries.at(-1)?.entry ?? -1, desk.entries.at(-1)?.entry ?? 0];
    if (["orders", "waiting"].includes(before.prompt.kind) || this.mending.value) this.fresh.value = last + 1;
    this.fresh.value = Math.min(this.fresh.value, latest);
    this.desk.value = desk;
  }

  private arrive(desk: Desk): void {
    batch(() => {
      this.show(desk);
      this.unsure = null;
      this.refusal.value = null;
      this.reading.value = null;
      this.mending.value = null;
    });
    this.type(this.line.value);
  }

  /** Fetches what other screens have entered. It waits its turn, so that nothing typed ahead meets a new prompt. */
  private catchUp(): Promise<void> {
    const caught = this.queue.then(async () => {
      this.behind = this.unanswered.value > 0;
      if (this.behind) return;
      const desk = await this.seat.desk(this.entries);
      this.behind = this.unanswered.value > 0;
      if (!this.behind) this.adopt(desk);
    });
    this.queue = caught.catch(() => undefined);
    return caught;
  }

  private adopt(desk: Desk): void {
    const [before, unsure] = [this.desk.value, this.unsure];
    this.unsure = null;
    batch(() => {
      if (unsure) this.refusal.value = null;
      // It was entered after all, and must not be left there to be entered again.
      if (unsure && unsure.seq !== desk.seq && unsure.line === this.line.value) this.type("");
      if (same(desk, before)) return;
      // A form that is half filled in stays so while an ally makes his entries.
      const asked = desk.seq === before.seq && same(desk.prompt, before.prompt);
      this.show(asked ? { ...desk, prompt: before.prompt } : desk);
      if (desk.seq !== before.seq) this.mending.value = null;
    });
    void this.read();
  }

  private refresh(): Promise<void> {
    return this.catchUp().catch((thrown) => void this.courier.trouble(thrown));
  }

  showEarlier(): Promise<void> {
    this.entries += 5 * USUAL_ENTRIES;
    return this.refresh();
  }

  /** Puts an earlier prompt in place of the present one, or with `null` puts the present one back. */
  async mend(earlier: Earlier | null): Promise<void> {
    try {
      const mending = earlier && { earlier, prompt: await this.seat.earlier(earlier) };
      batch(() => {
        this.mending.value = mending;
        this.refusal.value = null;
        this.type(mending?.prompt.line ?? recall<string>(`line.${this.id}`) ?? "");
      });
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
