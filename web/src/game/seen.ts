import { recall, remember } from "../common/memory";
import type { Position } from "./Game";

export type Seen = { beats: number; cuts: number };

export const seenOf = (id: string): Seen | undefined => recall(`seen.${id}`);

export const noteSeen = (id: string, seen: Seen): void => remember(`seen.${id}`, seen);

/** The first beat that a player has missed: since he last looked from here, or gave an order from anywhere. */
export function firstMissed({ state, beats, cuts }: Position, seen: Seen | undefined): number {
  if (beats.every(({ seat }) => seat === null)) return beats.length;
  // After a cut, a count of beats may no longer mean the same moment.
  const looked = seen?.cuts === cuts ? seen.beats : undefined;
  if (state.seat === null) return looked ?? beats.length;
  const acted = beats.findLastIndex(({ by_hand, seat }) => by_hand && seat === state.seat) + 1;
  return Math.max(looked ?? 0, acted, 1);
}
