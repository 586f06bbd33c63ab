import { effect, type Signal, signal } from "@preact/signals";
import type { Yardstick } from "./measure";

const PREFIX = "linstock.";

/** What the browser has refused to store lasts until the page is left. */
const unstored = new Map<string, unknown>();

export const isForgetful = (): boolean => unstored.size > 0;

export function recall<Value>(key: string): Value | undefined {
  if (unstored.has(key)) return unstored.get(key) as Value | undefined;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

/** The rest of each stored key that begins so. */
export function keysUnder(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

function kept<Value>(key: string, usual: Value): Signal<Value> {
  const value = signal(recall<Value>(key) ?? usual);
  effect(() => remember(key, value.value));
  return value;
}

export const preferences = {
  /** A game with no measure of its own is in inches. */
  yardstick: kept<Yardstick>("yardstick", "own"),
  /** How long playback takes, against the usual; 0 for none. */
  pace: kept("pace", 1),
  /** Whether the table is hidden while hot-seat players with secrets change places. */
  curtain: kept("curtain", true),
  /** Whether the table is turned to face each hot-seat player for his turn. */
  facing: kept("facing", true),
  /** Whether what a selected stand can see is shaded. */
  sight: kept("sight", true),
  /** Whether `veteran`, who takes a moment, gives suggestions and leads what is handed over; or `regular`. */
  counsel: kept("counsel", true),
  /** Whether the guided battle has been fought to its end. */
  taught: kept("taught", false),
  /** The rule sets whose primer has been shown. */
  primed: kept<string[]>("primed", []),
};
