import type { JSX } from "preact";
import { api, failure, Seat } from "../api";
import { Link } from "../common/address";
import { Problem } from "../common/bits";
import { recall } from "../common/memory";
import { useAnswer } from "../common/useAnswer";
import { useTab } from "../friends/tab";
import { forgetSeats, isInvited, ownToken, placeAt, places } from "../game/seats";
import type { GameListing } from "../wire";
import { Games, isMyTurn } from "./Games";
import { Motto } from "./Motto";

/** How often the list is brought up to date, in milliseconds. */
const GLANCE = 20_000;

const LOST: Record<number, string> = {
  401: "Your link no longer works. Ask the host for a new one",
  404: "The host has deleted it",
};

/** A guest may not list the server's games, so he asks after each of his own. */
async function listing(id: string): Promise<GameListing[]> {
  const [place, token] = [placeAt(id), ownToken(id)];
  if (!place || !token) return [];
  const { title, sides, umpired, visited: updated } = place;
  const known = { id, title, scenario: null, updated };
  try {
    const { seats, view, result } = await new Seat(id, token).glance(umpired);
    const progress = { sides, seats, clock: view.clock, result, umpired, shared: isInvited(id) };
    return [{ ...known, progress, damage: null }];
  } catch (thrown) {
    const { status, message, unreachable } = failure(thrown);
    if (unreachable) throw thrown;
    return [{ ...known, progress: null, damage: LOST[status] ?? message }];
  }
}

/** The start page of anybody but the host. */
export function GuestPage(): JSX.Element {
  const rulesets = useAnswer(api.rulesets, []).value ?? [];
  const {
    value: games,
    error,
    again,
  } = useAnswer(
    async () => (await Promise.all(places().map(listing))).flat(),
    [],
    () => GLANCE,
  );
  useTab("", Boolean(games?.some(isMyTurn)) && "Your turn", 0);
  const forget = (id: string): void => {
    forgetSeats(id);
    again();
  };
  return (
    <div class="page">
      <header class="banner">
        <Motto />
      </header>
      <main>
        <Problem text={error?.message} />
        {(recall("host") !== undefined || ["127.0.0.1", "localhost"].includes(location.hostname)) && (
          <p class="authorship">
            If you are the host, open the host's link that Linstock printed when it was last started.
          </p>
        )}
        <section aria-label="Your games">
          <h2>Your games</h2>
          {games?.length ? (
            <Games games={games.toSorted((a, b) => b.updated - a.updated)} onDelete={forget} />
          ) : (
            games && (
              <p class="reading">None yet. The host starts a game, and sends you a link to your seat.</p>
            )
          )}
        </section>
        <section aria-label="Rule sets">
          <h2>Rule sets</h2>
          <ul class="games whole">
            {rulesets.map(({ id, title }) => (
              <li key={id}>
                <div>
                  <b>{title}</b>
                </div>
                <Link to={`/rules/${id}`} class="button">
                  Rules
                </Link>
                <Link to={`/odds/${id}`} class="button">
                  Odds
                </Link>
              </li>
            ))}
          </ul>
        </section>
      </main>
    </div>
  );
}
