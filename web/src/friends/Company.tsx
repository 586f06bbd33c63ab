import type { JSX } from "preact";
import { Swatch } from "../common/bits";
import type { Party } from "./Party";
import { chargeOf, listed } from "./roles";

/** "Anne and Ben (not here)". */
export function awaitedNames(party: Party): string {
  const { seats, sides } = party.cast.value;
  const names = [...seats.entries()].flatMap(([nth, { awaited, general }]) => {
    if (!awaited) return [];
    if (general) return "the computer";
    const name = party.name(nth);
    // Somebody with no name of his own goes by his side's.
    return (
      (sides.includes(name) ? `the ${name}` : name) +
      (party.company.value?.seats[nth]?.connected === false ? " (not here)" : "")
    );
  });
  return listed([...new Set(names)]);
}

/** Who is here, and who is awaited. */
export function Company({ party }: { party: Party }): JSX.Element {
  const cast = party.cast.value;
  const company = party.company.value;
  const { scenario, umpired } = party.game;
  return (
    <ul class="company" aria-label="Players">
      {cast.seats.map(({ side, general, awaited }, nth) => {
        const own = nth === party.holder.value;
        const absent = !general && !own && !company?.seats[nth]?.connected;
        const notes = [own && "you", absent && "not here", awaited && "to play"].filter(Boolean);
        return (
          <li
            key={nth}
            class={`${absent ? "absent" : ""} ${awaited ? "to-play" : ""}`}
            title={chargeOf(cast, nth) || cast.sides[side]}
          >
            <Swatch scenario={scenario} side={side} />
            <b>{party.name(nth)}</b> {notes.length > 0 && <i>{notes.join(", ")}</i>}
          </li>
        );
      })}
      {umpired && (
        <li class={company?.umpire ? "" : "absent"}>
          <b>Umpire</b> {!company?.umpire && <i>not here</i>}
        </li>
      )}
      {Boolean(company?.watchers) && <li>{company?.watchers} watching</li>}
    </ul>
  );
}
