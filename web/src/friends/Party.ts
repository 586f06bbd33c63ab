import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Seat } from "../api";
import { recall, remember } from "../common/memory";
import { namesOf } from "../common/words";
import { isInvited, notePlace } from "../game/seats";
import type { Company, Holder, Message, News, Saying, Scenario, SeatView } from "../wire";
import { type Cast, nameOf } from "./roles";

export type Audience = Saying["to"];
export type Ping = Extract<News, { type: "ping" }>;

/** How long a ping or a new message stays in view, in milliseconds. */
const LINGER = 7000;

type Game = {
  id: string;
  scenario: Scenario;
  umpired: boolean;
  seat: () => Seat;
  standing: ReadonlySignal<{ holder: Holder; seats: SeatView[] }>;
};

/** The people at a game, and what they say and point at. */
export class Party {
  readonly company = signal<Company | null>(null);
  readonly messages = signal<Message[]>([]);
  /** Each person's latest. */
  readonly pings = signal<Ping[]>([]);
  /** What has just been said while the chat is shut. */
  readonly overheard = signal<Message | null>(null);
  readonly chatting = signal(false);
  /** Whom this player is writing to. */
  readonly audience = signal<Audience>("all");
  /** The last message that was read. Messages have no number, so it is kept whole. */
  private readonly read: Signal<string | undefined>;

  readonly holder = computed(() => this.game.standing.value.holder);
  readonly cast = computed((): Cast => {
    const { scenario, standing } = this.game;
    return { sides: namesOf(scenario), seats: standing.value.seats, commands: scenario.commands };
  });
  /** Whether another person is on this player's side. */
  readonly allied = computed(() => {
    const { holder, seats } = this.game.standing.value;
    const own = typeof holder === "number" ? seats[holder] : undefined;
    return seats.some((seat) => seat !== own && seat.side === own?.side && !seat.general);
  });
  /** Whether anybody has been invited, or has come. */
  readonly gathered = computed(() => {
    const { seats = [], watchers = 0 } = this.company.value ?? {};
    return isInvited(this.game.id) || watchers > 0 || seats.some(({ name, connected }) => name || connected);
  });
  readonly unread = computed(() => {
    const messages = this.messages.value;
    const last = messages.findLastIndex((message) => JSON.stringify(message) === this.read.value);
    return messages.slice(last + 1).filter(({ from }) => from !== this.holder.value).length;
  });

  constructor(readonly game: Game) {
    const { id, scenario, umpired } = game;
    this.read = signal(recall<string>(`read.${id}`));
    notePlace(id, { title: scenario.title, sides: namesOf(scenario), umpired, holder: this.holder.peek() });
  }

  name(holder: Holder): string {
    return nameOf(this.cast.value, this.company.value, holder);
  }

  hear(news: News): void {
    if (news.type === "company") this.company.value = news.company;
    else if (news.type === "chat") this.messages.value = news.messages;
    else if (news.type === "said") {
      const { message } = news;
      this.messages.value = [...this.messages.value, message];
      if (message.from === this.holder.value || this.chatting.value) return;
      this.overheard.value = message;
      setTimeout(() => {
        if (this.overheard.value === message) this.overheard.value = null;
      }, LINGER);
    } else if (news.type === "ping") {
      this.pings.value = [...this.pings.value.filter(({ from }) => from !== news.from), news];
      setTimeout(() => {
        this.pings.value = this.pings.value.filter((ping) => ping !== news);
      }, LINGER);
    }
  }

  /** Marks each message as read when it comes. Returns the way to stop. */
  keepReading(): () => void {
    this.overheard.value = null;
    return effect(() => {
      const last = this.messages.value.at(-1);
      if (!last) return;
      this.read.value = JSON.stringify(last);
      remember(`read.${this.game.id}`, JSON.stringify(last));
    });
  }
}
