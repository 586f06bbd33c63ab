// The tokens that this browser holds.

import { api, Failure, failure } from "../api";
import { go } from "../common/address";
import { keysUnder, recall, remember } from "../common/memory";
import type { Holder, NewGame, Seating } from "../wire";

type Tokens = (string | null)[];

/** What a list needs to know of a game that this browser has sat at. */
export type Place = {
  title: string;
  sides: [string, string];
  umpired: boolean;
  holder: Holder;
  /** In seconds since 1970. */
  visited: number;
};

const KEPT = [
  "seats",
  "seat",
  "place",
  "invited",
  "links",
  "seen",
  "read",
  "routines",
  "line",
  "guide",
  "unwarned",
];

export const heldTokens = (id: string): Tokens => recall<Tokens>(`seats.${id}`) ?? [];

export const ownToken = (id: string): string | undefined => heldTokens(id).find(Boolean) ?? undefined;

export const placeAt = (id: string): Place | undefined => recall(`place.${id}`);

export const places = (): string[] => keysUnder("place.");

export const notePlace = (id: string, place: Omit<Place, "visited">): void =>
  remember(`place.${id}`, { ...place, visited: Date.now() / 1000 });

/** Whether this browser made the game for friends, or came to it by a link. */
export const isInvited = (id: string): boolean => recall<boolean>(`invited.${id}`) ?? false;

/** Sits in one place at a game among friends, and gives up any other. */
export function takePlace(id: string, token: string): void {
  if (token !== ownToken(id)) remember(`seen.${id}`, undefined);
  remember(`seats.${id}`, [token]);
  remember(`invited.${id}`, true);
}

export function forgetSeats(id: string): void {
  for (const kept of KEPT) remember(`${kept}.${id}`, undefined);
}

/** Keeps every seat of a game that is played at one screen. */
function keepSeats({ id, seats, watcher, umpire }: Seating): Tokens {
  const tokens = umpire ? [umpire] : seats.some(Boolean) ? seats : [watcher];
  remember(`seats.${id}`, tokens);
  return tokens;
}

/** Sits down with the tokens that this browser holds, or else asks for them again. */
export async function withSeats<Seated>(
  id: string,
  sit: (tokens: Tokens) => Promise<Seated>,
): Promise<Seated> {
  try {
    if (ownToken(id)) return await sit(heldTokens(id));
  } catch (error) {
    // A link that was revoked must not be made good by asking again.
    if (failure(error).status !== 401 || isInvited(id)) throw error;
  }
  const seating = await api.resume(id).catch((error) => {
    throw failure(error).status === 401 ? new Failure(failure(error).message, 403) : error;
  });
  return sit(keepSeats(seating));
}

export const addressOf = (id: string, umpired = false): string => `/${umpired ? "desk" : "game"}/${id}`;

export function sitDown(seating: Seating): void {
  keepSeats(seating);
  go(addressOf(seating.id, Boolean(seating.umpire)));
}

export const begin = async (game: NewGame): Promise<void> => sitDown(await api.create(game));
