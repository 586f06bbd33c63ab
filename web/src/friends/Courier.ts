import { signal } from "@preact/signals";
import { Failure, failure, type Seat } from "../api";
import type { Call, News } from "../wire";

export type Listener = {
  /** With `afresh`, the server may have been restarted since the last news. */
  hear: (news: News, afresh: boolean) => Promise<void>;
  /** Fetches the game without the socket; with `waiting`, once there is something to fetch. */
  poll: (waiting: boolean, signal: AbortSignal) => Promise<void>;
};

// In milliseconds.
const RETRY = 1500;
const LONGEST_RETRY = 20_000;
const GOSSIP = 3000;
/** A socket can die without a word, so one that is silent for this long is replaced. */
const SILENCE = 45_000;

export const pause = (time: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, time));

/** Brings a seat its news: by socket, and by asking for as long as no socket is open. */
export class Courier {
  readonly offline = signal(false);
  /** The link was revoked, or the game deleted. */
  readonly shut = signal<Failure | null>(null);

  private seat: Seat | null = null;
  private socket: WebSocket | null = null;
  private polling: AbortController | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  private hiddenAt = 0;

  constructor(private readonly listener: Listener) {}

  start(seat: Seat): void {
    this.stop();
    this.seat = seat;
    addEventListener("online", this.reconnect);
    document.addEventListener("visibilitychange", this.wake);
    this.connect();
  }

  stop(): void {
    this.seat = null;
    removeEventListener("online", this.reconnect);
    document.removeEventListener("visibilitychange", this.wake);
    this.hangUp();
    this.stopPolling();
  }

  /** False if there is no socket to send it by. */
  send(call: Call): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(call));
    return true;
  }

  /** Takes in that a request has failed, and tells whether the fault is the connection's. */
  trouble(error: unknown): boolean {
    const fault = failure(error);
    if (fault.status === 401) this.end(fault);
    else if (!fault.unreachable) return false;
    else {
      this.offline.value = true;
      if (!this.polling) this.lose();
    }
    return true;
  }

  private readonly reconnect = (): void => {
    this.failures = 0;
    this.connect();
  };

  /** A phone that has slept may hold a socket that only seems open. */
  private readonly wake = (): void => {
    if (document.hidden) this.hiddenAt = Date.now();
    else if (this.polling || Date.now() - this.hiddenAt > SILENCE) this.reconnect();
  };

  private hangUp(): void {
    clearTimeout(this.timer);
    this.socket?.close();
    this.socket = null;
  }

  private after(time: number, act: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, time);
  }

  private end(fault: Failure): void {
    this.stop();
    this.shut.value = fault;
  }

  private connect(): void {
    const { seat } = this;
    if (!seat) return;
    // The old socket stays a moment, so that the others do not see the player leave and come back.
    const old = this.socket;
    setTimeout(() => old?.close(), RETRY);
    const socket = seat.socket();
    this.socket = socket;
    let afresh = true;
    // A proxy may neither pass a socket nor refuse it.
    this.after(3 * RETRY, () => {
      this.startPolling();
      this.after(SILENCE, () => this.lose());
    });
    socket.onopen = () => this.socket === socket && this.send({ type: "hello", token: seat.token });
    socket.onmessage = ({ data }) => {
      if (this.socket !== socket) return;
      const news: News = JSON.parse(data);
      this.listener.hear(news, afresh).catch(() => this.socket === socket && this.lose());
      if (news.type === "error") return;
      if (news.type === "state" || news.type === "desk") afresh = false;
      this.failures = 0;
      this.stopPolling();
      this.offline.value = false;
      this.after(SILENCE, this.reconnect);
    };
    socket.onclose = ({ code, reason }) => {
      if (this.socket !== socket) return;
      if (code === 4401 || code === 4404) this.end(new Failure(reason, code - 4000));
      else this.lose();
    };
  }

  private lose(): void {
    if (!this.seat) return;
    this.hangUp();
    this.startPolling();
    this.after(Math.min(500 * 2 ** this.failures++, LONGEST_RETRY), () => this.connect());
  }

  private stopPolling(): void {
    this.polling?.abort();
    this.polling = null;
  }

  private startPolling(): void {
    const { seat, listener } = this;
    if (!seat || this.polling) return;
    this.polling = new AbortController();
    const { signal: done } = this.polling;
    void this.repeat(done, (waiting) => listener.poll(waiting, done));
    void this.repeat(done, async (waiting) => {
      if (waiting) await pause(GOSSIP);
      if (done.aborted) return;
      const [company, messages] = await Promise.all([seat.company(), seat.chat()]);
      if (done.aborted) return;
      await listener.hear({ type: "company", company }, false);
      await listener.hear({ type: "chat", messages }, false);
    });
  }

  private async repeat(done: AbortSignal, ask: (waiting: boolean) => Promise<void>): Promise<void> {
    for (let waiting = false; !done.aborted; ) {
      try {
        await ask(waiting);
        if (done.aborted) return;
        if (this.offline.peek()) this.reconnect();
        this.offline.value = false;
        waiting = true;
      } catch (error) {
        const fault = failure(error);
        if (done.aborted) return;
        if (fault.status === 401 || fault.status === 404) this.end(fault);
        else this.offline.value = fault.unreachable;
        waiting = false;
        await pause(RETRY);
      }
    }
  }
}
