import type { Command, Company, Holder, SeatView } from "../wire";

/** Who leads what. A list of stored games does not know the commands' names. */
export type Cast = { sides: [string, string]; seats: SeatView[]; commands?: Command[] };

const LIST = new Intl.ListFormat("en-GB");

export const listed = (names: string[]): string => LIST.format(names);

/** "British"; or where a side has several people, "British 2". */
export function roleOf({ sides, seats }: Cast, holder: Holder): string {
  if (typeof holder !== "number") return holder === "umpire" ? "Umpire" : "Spectators";
  const seat = seats[holder];
  if (!seat) return "";
  if (seat.general) return `Computer (${seat.general})`;
  const people = seats.filter(({ side, general }) => side === seat.side && !general);
  return people.length > 1 ? `${sides[seat.side]} ${people.indexOf(seat) + 1}` : sides[seat.side];
}

/** The commands of a seat that has only a part of its side. */
export function chargeOf({ seats, commands }: Cast, holder: Holder): string {
  const led = typeof holder === "number" ? seats[holder]?.commands : null;
  return listed(led?.flatMap((command) => commands?.[command]?.name ?? []) ?? []);
}

export const givenName = (company: Company | null | undefined, holder: Holder): string | undefined =>
  (typeof holder === "number" && company?.seats[holder]?.name) || undefined;

export const nameOf = (cast: Cast, company: Company | null | undefined, holder: Holder): string =>
  givenName(company, holder) ?? roleOf(cast, holder);
