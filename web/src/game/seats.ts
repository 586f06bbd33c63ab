import { api } from "../api";
import { go } from "../common/address";
import { remember } from "../common/memory";
import type { NewGame, Seating } from "../wire";

/** Keeps a game's tokens in this browser, so that a reload finds its seats again. */
export const keepSeats = ({ id, seats }: Seating): void => remember(`seats.${id}`, seats);

export function forgetSeats(id: string): void {
  for (const kept of ["seats", "seat", "routines"]) remember(`${kept}.${id}`, undefined);
}

export function sitDown(seating: Seating): void {
  keepSeats(seating);
  go(`/game/${seating.id}`);
}

export const begin = async (game: NewGame): Promise<void> => sitDown(await api.create(game));
