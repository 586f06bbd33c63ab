import { computed, signal } from "@preact/signals";

const MOST_STEPS = 500;

/** A value that remembers what it was. */
export class History<Value> {
  private readonly steps;
  readonly now;
  readonly canUndo = computed(() => this.steps.value.past.length > 0);
  readonly canRedo = computed(() => this.steps.value.future.length > 0);
  private run: string | undefined;

  constructor(first: Value) {
    this.steps = signal({ past: [] as Value[], now: first, future: [] as Value[] });
    this.now = computed(() => this.steps.value.now);
  }

  /** Changes that follow each other in the same `run`, such as the letters of a briefing, are undone as one. */
  change(next: Value, run?: string): void {
    const { past, now } = this.steps.value;
    if (next === now) return;
    const joined = run !== undefined && run === this.run;
    this.run = run;
    this.steps.value = { past: joined ? past : [...past, now].slice(-MOST_STEPS), now: next, future: [] };
  }

  endRun(): void {
    this.run = undefined;
  }

  undo(): void {
    const { past, now, future } = this.steps.value;
    const last = past.at(-1);
    this.endRun();
    if (last !== undefined)
      this.steps.value = { past: past.slice(0, -1), now: last, future: [now, ...future] };
  }

  redo(): void {
    const { past, now, future } = this.steps.value;
    const [next, ...rest] = future;
    this.endRun();
    if (next !== undefined) this.steps.value = { past: [...past, now], now: next, future: rest };
  }
}
