import { api, failure } from "../api";
import { go } from "../common/address";
import { recall, remember } from "../common/memory";
import type { NewGame, Seating } from "../wire";

/** A watcher sits in the first seat. */
const tokensOf = ({ seats, watcher }: Seating): (string | null)[] => (watcher ? [watcher] : seats);

/** Keeps a game's tokens in this browser, so that a reload finds its seats again. */
const keepSeats = (seating: Seating): void => remember(`seats.${seating.id}`, tokensOf(seating));

export function forgetSeats(id: string): void {
  for (const kept of ["seats", "seat", "routines", "line"]) remember(`${kept}.${id}`, undefined);
}

/** Sits down with the tokens that this browser holds, or else asks for them again. */
export async function withSeats<Seated>(
  id: string,
  sit: (tokens: (string | null)[]) => Promise<Seated>,
): Promise<Seated> {
  const held = recall<(string | null)[]>(`seats.${id}`);
  try {
    if (held?.some(Boolean)) return await sit(held);
  } catch (error) {
    if (failure(error).status !== 401) throw error;
  }
  const seating = await api.resume(id);
  keepSeats(seating);
  return sit(tokensOf(seating));
}

export const addressOf = (id: string, umpired = false): string => `/${umpired ? "desk" : "game"}/${id}`;

export function sitDown(seating: Seating, umpired = false): void {
  keepSeats(seating);
  go(addressOf(seating.id, umpired));
}

export const begin = async (game: NewGame): Promise<void> => sitDown(await api.create(game));
