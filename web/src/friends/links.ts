// The links that the host hands out. The server shows each only once, so his browser keeps them, apart from
// his own seat.

import { signal } from "@preact/signals";
import { api } from "../api";
import { go, reopen } from "../common/address";
import { server } from "../common/host";
import { recall, remember } from "../common/memory";
import { addressOf, ownToken, placeAt, takePlace } from "../game/seats";
import type { Holder, Seating } from "../wire";

type Links = Partial<Record<Holder, string>>;

/** The game whose invitations are on show. */
export const inviting = signal<string | null>(null);

export const linksOf = (id: string): Links => recall<Links>(`links.${id}`) ?? {};

export const linkTo = (id: string, umpired: boolean, token: string): string =>
  `${(server.value?.address ?? location.origin).replace(/\/$/, "")}${addressOf(id, umpired)}#${token}`;

/** Goes to a new game among friends: as its umpire, in the seat that is `mine`, or else to watch. */
export function invite({ id, seats, watcher, umpire }: Seating, mine = -1): void {
  remember(`links.${id}`, { ...seats, watcher, umpire });
  takePlace(id, umpire ?? seats[mine] ?? watcher);
  inviting.value = id;
  go(addressOf(id, Boolean(umpire)));
}

/** Revokes a link and makes another. If it was the host's own, he stays in his place. */
export async function reissue(id: string, holder: Holder): Promise<void> {
  const own = ownToken(id) && placeAt(id)?.holder === holder;
  const { token } = await api.link(id, holder);
  remember(`links.${id}`, { ...linksOf(id), [holder]: token });
  if (!own) return;
  takePlace(id, token);
  reopen();
}
