import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import { Link } from "../common/address";
import { Confirm } from "../common/Dialog";
import { outcome, turnOf } from "../common/words";
import { addressOf } from "../game/seats";
import type { GameListing, Progress } from "../wire";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function players({ seats, sides, umpired }: Progress): string {
  if (umpired) return "Umpired on a real table";
  const humans = new Set(seats.filter((seat) => !seat.general).map((seat) => sides[seat.side]));
  if (humans.size === 1) return `You lead the ${[...humans].join()}`;
  return humans.size ? "Two players" : "Computer against computer";
}

function state({ progress, damage }: GameListing): string {
  if (!progress) return `Damaged: ${damage}`;
  const { result, clock, sides } = progress;
  return `${players(progress)} · ${result ? outcome(result, sides) : `${turnOf(clock)}, ${clock.phase.toLowerCase()}`}`;
}

/** Stored games, to resume, export or delete. */
export function Games(props: { games: GameListing[]; onDelete: (id: string) => void }): JSX.Element {
  const [doomed, setDoomed] = useState<GameListing | null>(null);
  return (
    <>
      <ul class="games">
        {props.games.map((game) => (
          <li key={game.id}>
            <div>
              <b>{game.title}</b>
              <p class="faint">
                {state(game)} · {WHEN.format(game.updated * 1000)}
              </p>
            </div>
            {game.progress && (
              <Link
                to={addressOf(game.id, game.progress.umpired)}
                class={game.progress.result ? "button" : "button primary"}
              >
                {game.progress.result ? "Review" : "Resume"}
              </Link>
            )}
            <a class="button" href={api.saveAddress(game.id)} download>
              Export
            </a>
            <button type="button" onClick={() => setDoomed(game)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Confirm
          title={`Delete this game of ${doomed.title}?`}
          text="It cannot be brought back, unless you have exported it."
          yes="Delete"
          no="Keep it"
          onYes={() => {
            props.onDelete(doomed.id);
            setDoomed(null);
          }}
          onNo={() => setDoomed(null)}
        />
      )}
    </>
  );
}
