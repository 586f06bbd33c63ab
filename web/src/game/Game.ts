import { batch, computed, type Signal, signal } from "@preact/signals";
import { type Changes, Failure, failure, Seat } from "../api";
import { preferences, recall, remember } from "../common/memory";
import { Courier } from "../friends/Courier";
import { type Audience, Party } from "../friends/Party";
import type { Action, Beat, GameState, News, Point, Remark, Scenario, Setting, Side } from "../wire";
import { isInvited, withSeats } from "./seats";

/** A seat's state, and the history that leads up to it. */
export type Position = { state: GameState; beats: Beat[]; cuts: number };

async function catchUp(seat: Seat, state: GameState, held?: Position): Promise<Position> {
  if (held && held.beats.length === state.beats && held.cuts === state.cuts) return { ...held, state };
  const more = await seat.history(held?.beats.length ?? 0, held?.cuts ?? 0);
  const beats = [...(held?.beats.slice(0, more.from) ?? []), ...more.beats];
  // The game may have gone on since this state; what came after waits for the next one.
  return { state, beats: beats.slice(0, state.beats), cuts: more.cuts };
}

/** One game, kept in step with the server, from whichever of this browser's seats is in use. */
export class Game {
  readonly position: Signal<Position>;
  readonly state = computed(() => this.position.value.state);
  /** A spectator looks on from the first side's edge. */
  readonly side = computed((): Side => this.state.value.seats[this.state.value.seat ?? -1]?.side ?? 0);
  /** Changes when what the player has in hand no longer holds. A friend's move alone does not change it. */
  readonly footing = computed(() => {
    const { seat, shared, seq, version } = this.state.value;
    return `${seat} ${shared ? seq : version}`;
  });
  /** The last refusal or failure, until the player does something else. */
  readonly notice = signal<Remark | null>(null);
  readonly party: Party;
  readonly courier = new Courier({
    hear: (news, afresh) => this.hear(news, afresh),
    poll: async (waiting, leaving) => {
      const { seat } = this;
      await this.adopt(
        seat,
        await seat.state(waiting ? this.state.peek().version : undefined, leaving),
        !waiting,
      );
    },
  });
  readonly offline = this.courier.offline;
  readonly busy = signal(false);
  /** Another of this browser's seats that the game is waiting for, when it wants nothing of this one. */
  readonly nextSeat = computed((): number | null => {
    const { decision, result, seats, seat } = this.state.value;
    if (seat === null || !this.hotSeat) return null;
    const next = seats.findIndex(({ awaited }, nth) => awaited && nth !== seat && this.seats[nth]);
    return decision || result || next < 0 || seats[seat]?.awaited ? null : next;
  });

  /** How many times a player has sat down behind the curtain. Each time the table is laid afresh. */
  readonly sittings = signal(0);
  /** There are secrets at this screen, so the table is hidden as it changes hands. */
  readonly guarded = computed(() => this.hotSeat && this.state.value.secrets && preferences.curtain.value);

  /** For each seat, how many beats it had been told when it was last left. */
  private readonly told = new Map<number | null, number>();
  private arrivals: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly id: string,
    readonly setting: Setting,
    private readonly seats: (Seat | null)[],
    public seat: Seat,
    position: Position,
  ) {
    this.position = signal(position);
    const standing = computed(() => ({
      holder: this.state.value.seat ?? ("watcher" as const),
      seats: this.state.value.seats,
    }));
    this.party = new Party({
      id,
      scenario: setting.scenario,
      umpired: false,
      seat: () => this.seat,
      standing,
    });
  }

  /** Takes the seats that this browser holds, or else asks for them again. */
  static open(id: string): Promise<Game> {
    return withSeats(id, (tokens) => Game.sit(id, tokens));
  }

  private static async sit(id: string, tokens: (string | null)[]): Promise<Game> {
    const seats = tokens.map((token) => (token ? new Seat(id, token) : null));
    const seat = seats[recall<number>(`seat.${id}`) ?? -1] ?? seats.find((one) => one);
    if (!seat) throw new Failure("This game has no seat for you.", 403);
    const [setting, state] = await Promise.all([seat.setting(), seat.state()]);
    return new Game(id, setting, seats, seat, await catchUp(seat, state));
  }

  get scenario(): Scenario {
    return this.setting.scenario;
  }

  /** The computer has every seat. */
  get watched(): boolean {
    return this.state.peek().seats.every(({ general }) => general);
  }

  get spectator(): boolean {
    return this.state.peek().seat === null;
  }

  /** Other people are at other screens. */
  get friendly(): boolean {
    return this.state.peek().shared || isInvited(this.id);
  }

  get hotSeat(): boolean {
    return this.seats.filter((seat) => seat).length > 1;
  }

  /** Follows the game. Returns the way to stop. */
  follow(): () => void {
    this.courier.start(this.seat);
    return () => this.courier.stop();
  }

  private async hear(news: News, afresh: boolean): Promise<void> {
    if (news.type === "state") await this.adopt(this.seat, news.state, afresh);
    else if (news.type === "error") this.notice.value = { text: news.error, rule: null, tone: "bad" };
    else this.party.hear(news);
  }

  /** Replies overtake one another, so they are taken in one at a time and old ones dropped. */
  private adopt(seat: Seat, state: GameState, restarted = false): Promise<void> {
    const arrival = this.arrivals.then(async () => {
      const held = this.position.peek();
      const old = restarted
        ? JSON.stringify(state) === JSON.stringify(held.state)
        : state.version <= held.state.version;
      if (seat !== this.seat || old) return;
      const position = await catchUp(seat, state, held);
      if (seat === this.seat) this.position.value = position;
    });
    this.arrivals = arrival.catch(() => undefined);
    return arrival;
  }

  report(error: unknown): void {
    const { message, rule } = failure(error);
    if (!this.courier.trouble(error)) this.notice.value = { text: message, rule, tone: "bad" };
  }

  /** Runs one request of the player's at a time, and tells whether it succeeded. */
  private async attempt(work: () => Promise<void>): Promise<boolean> {
    if (this.busy.peek()) return false;
    this.busy.value = true;
    this.notice.value = null;
    try {
      await work();
      return true;
    } catch (error) {
      this.report(error);
      return false;
    } finally {
      this.busy.value = false;
    }
  }

  change<Route extends keyof Changes>(route: Route, body: Changes[Route]): Promise<boolean> {
    const { seat } = this;
    return this.attempt(async () => this.adopt(seat, await seat.change(route, body)));
  }

  act(action: Action): Promise<boolean> {
    return this.change("actions", { seq: this.state.peek().seq, action });
  }

  undo(): Promise<boolean> {
    return this.change("undo", { seq: this.state.peek().seq });
  }

  rewind(beat?: number): Promise<boolean> {
    return this.change("rewind", { seq: this.state.peek().seq, beat });
  }

  ping(at: Point, to: Audience): void {
    if (this.courier.send({ type: "ping", at, to })) return;
    const text = "Pointing needs a live connection, and there is none just now.";
    this.notice.value = { text, rule: null, tone: "warning" };
  }

  /** The first beat that the player who has just sat down was not there to see. */
  get unseen(): number | undefined {
    return this.told.get(this.state.peek().seat);
  }

  changeSeat(to: number, curtained: boolean): Promise<boolean> {
    return this.attempt(async () => {
      const seat = this.seats[to];
      if (!seat) return;
      const position = await catchUp(seat, await seat.state());
      batch(() => {
        this.told.set(this.state.peek().seat, this.state.peek().beats);
        if (curtained) this.sittings.value++;
        this.seat = seat;
        this.position.value = position;
      });
      remember(`seat.${this.id}`, to);
      this.courier.start(seat);
    });
  }
}
