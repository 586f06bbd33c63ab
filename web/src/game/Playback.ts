import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import { preferences } from "../common/memory";
import type { Beat, Card, Clock, Pose, Token, UnitId, View } from "../wire";
import type { Game, Position } from "./Game";
import { deals, passage, poseAlong, type Scene, tableAfter } from "./history";
import { firstMissed, noteSeen, seenOf } from "./seen";

/** In milliseconds. A longer gap between frames means that the page was hidden. */
const LONGEST_FRAME = 250;

/** How long a scene stays, in milliseconds at the usual pace. */
function duration(scene: Scene, cards: Card[]): number {
  if (scene.every((event) => deals(event, cards))) return 700;
  const rolls = scene.filter((event) => event.working.some((line) => line.dice.length)).length;
  if (rolls) return 1000 + 300 * rolls;
  return scene.length > 3 ? 1200 : 800;
}

/** What the table shows: the game as it stands, or some earlier moment on the way to it. */
export class Playback {
  /** How many beats the table has been through, or null when it shows the present. */
  readonly cursor = signal<number | null>(null);
  /** The player is looking back, and the table stays in the past until told otherwise. */
  readonly replaying = signal(false);
  /** What happened while the player was away is being played back. */
  readonly catchingUp = signal(false);
  readonly running = signal(false);
  readonly scene = signal<Scene | null>(null);
  /** The player's own latest shots, or what a friend has done meanwhile, shown without holding up the game. */
  readonly volley = signal<Scene | null>(null);
  /** The latest view that the table has caught up with, so that panels do not give away what is coming. */
  readonly view: Signal<View>;
  readonly live = computed(() => this.cursor.value === null);

  /** What is drawn and captioned over the table. */
  readonly shown = computed(() => this.scene.value ?? (this.live.value ? this.volley.value : null));

  private readonly poses = signal(new Map<UnitId, Pose>());
  private readonly past = computed(() => tableAfter(this.game.position.value.beats, this.cursor.value ?? 0));
  /** Rises to call off the scene that is playing. */
  private run = 0;
  private skipping = false;

  /** The pieces as they stood when the scene began. */
  readonly standing = computed(() => (this.live.value ? this.game.state.value.view.tokens : this.past.value));

  readonly tokens = computed((): Token[] => {
    const poses = this.poses.value;
    if (!poses.size) return this.standing.value;
    return this.standing.value.map((token) => {
      const pose = poses.get(token.unit);
      return pose ? { ...token, pose } : token;
    });
  });

  readonly clock = computed((): Clock => {
    const { beats, state } = this.game.position.value;
    return beats[this.cursor.value ?? beats.length]?.clock ?? state.view.clock;
  });

  constructor(private readonly game: Game) {
    this.view = signal(game.state.peek().view);
  }

  /** Plays each new beat as it arrives. Returns the way to stop. */
  follow(): () => void {
    let before = this.game.position.peek();
    const stop = this.game.position.subscribe((now) => {
      this.arrive(before, now);
      before = now;
    });
    // A general who has the first move makes it before the table is even laid; so does a player
    // behind the curtain.
    const { beats, state } = before;
    const missed = beats.some((beat) => beat.seat !== null) && !beats.some((beat) => beat.by_hand);
    const { id, friendly } = this.game;
    const from = friendly
      ? firstMissed(before, seenOf(id))
      : (this.game.unseen ?? (missed ? 1 : beats.length));
    const told = beats.slice(from).some((beat) => beat.events.length);
    if (this.game.watched && state.result) this.seek(1);
    else if (told && (friendly || !state.result) && preferences.pace.peek() > 0) {
      void this.play(from);
      this.catchingUp.value = friendly;
    }
    const stopNoting = effect(() => {
      const { beats, cuts } = this.game.position.value;
      if (friendly && !this.replaying.value) noteSeen(id, { beats: this.cursor.value ?? beats.length, cuts });
    });
    return () => {
      stop();
      stopNoting();
      this.run++;
    };
  }

  private arrive(before: Position, now: Position): void {
    const { seat, decision, result } = now.state;
    const skipped = this.skipping;
    if (decision || result) this.skipping = false;
    // The end of a game cuts the history only to add its secrets, and its last beats are worth seeing.
    const cut = now.beats.length < before.beats.length || (now.cuts !== before.cuts && !result);
    if (cut || seat !== before.state.seat) {
      this.rest(null);
      return;
    }
    if (!this.live.value) return;
    // Friends act at once, and one's move must not take the table from under another's hand.
    const { shared, seq } = now.state;
    if (shared && decision && before.state.decision && seq === before.state.seq) {
      const theirs = now.beats.slice(before.beats.length).flatMap((beat) => beat.events);
      if (theirs.length) this.volley.value = theirs;
      this.rest(null);
      return;
    }
    const mine = (beat: Beat | undefined): boolean =>
      Boolean(
        beat?.by_hand && beat.seat === seat && !beat.events.some((one) => one.kind !== "move" && one.trail),
      );
    let from = before.beats.length;
    while (mine(now.beats[from])) from++;
    const own = now.beats.slice(before.beats.length, from).flatMap((beat) => beat.events);
    this.volley.value = own.some((event) => event.kind === "fire" || event.kind === "melee") ? own : null;
    const told = now.beats.slice(from).some((beat) => beat.events.length);
    if (told && !skipped && preferences.pace.value > 0) void this.play(from);
    else this.rest(null);
  }

  /** Stops at a moment, or with null at the present. */
  private rest(cursor: number | null): void {
    this.run++;
    batch(() => {
      this.cursor.value = cursor;
      this.running.value = false;
      this.scene.value = null;
      this.poses.value = new Map();
      if (cursor !== null) return;
      this.replaying.value = false;
      this.catchingUp.value = false;
      this.view.value = this.game.state.peek().view;
    });
  }

  /** Goes to the present, and stays there until the player is next wanted. */
  skip(): void {
    // Among friends the wait may be long, and what they do next is worth seeing.
    this.skipping = !this.game.state.peek().decision && !this.game.friendly;
    this.rest(null);
  }

  /** Shows the table as it was after `count` beats. */
  seek(count: number): void {
    batch(() => {
      this.replaying.value = true;
      this.rest(Math.max(count, 1));
    });
  }

  /** Plays the beats from `from` up to `to`, or to the latest. */
  async play(from: number, to = Infinity): Promise<void> {
    this.rest(Math.max(from, 1));
    const { run } = this;
    this.running.value = true;
    let cursor = Math.max(from, 1);
    for (let beats = this.beats; cursor < Math.min(to, beats.length); beats = this.beats) {
      const next = passage(beats.slice(0, to), cursor);
      for (const scene of next.scenes) {
        await this.show(scene, run);
        if (run !== this.run) return;
      }
      cursor = next.to;
      batch(() => {
        this.cursor.value = cursor;
        this.poses.value = new Map();
      });
    }
    this.rest(this.replaying.peek() ? cursor : null);
  }

  private get beats(): Beat[] {
    return this.game.position.peek().beats;
  }

  private async show(scene: Scene, run: number): Promise<void> {
    this.scene.value = scene;
    const time = duration(scene, this.game.state.peek().view.cards) * (preferences.pace.peek() || 1);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const trails = scene.flatMap((event) => event.trail ?? []);
    let then = performance.now();
    for (let share = 0; share < 1; ) {
      await new Promise((resolve) => requestAnimationFrame(resolve));
      if (run !== this.run) return;
      // It waits for a player who is reading a dialog, or has the page out of sight.
      const reading = document.querySelector("dialog[open]");
      const now = performance.now();
      share += reading ? 0 : Math.min(now - then, LONGEST_FRAME) / time;
      then = now;
      if (reading || !trails.length) continue;
      const gone = still ? 1 : Math.min(share / 0.85, 1);
      const poses = new Map(this.poses.peek());
      for (const { unit, path } of trails) {
        const pose = poseAlong(path, gone * gone * (3 - 2 * gone));
        if (pose) poses.set(unit, pose);
      }
      this.poses.value = poses;
    }
  }
}
