import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Link } from "../common/address";
import { Confirm } from "../common/Dialog";
import { hosting } from "../common/host";
import { outcome, turnOf } from "../common/words";
import { Invitations } from "../friends/Invitations";
import { inviting } from "../friends/links";
import { listed } from "../friends/roles";
import { Export } from "../game/Export";
import { addressOf, isInvited, ownToken, placeAt } from "../game/seats";
import type { GameListing, Progress, SeatView } from "../wire";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const isAmongFriends = ({ id, progress }: GameListing): boolean =>
  Boolean(progress && (progress.shared || isInvited(id)));

const ownSeat = ({ id, progress }: GameListing): SeatView | undefined =>
  progress?.seats[Number(placeAt(id)?.holder)];

export const isMyTurn = (game: GameListing): boolean =>
  isAmongFriends(game) && !game.progress?.result && Boolean(ownSeat(game)?.awaited);

function players(game: GameListing, { seats, sides, umpired }: Progress): string {
  const own = ownSeat(game);
  if (umpired) return "Umpired on a real table";
  if (isAmongFriends(game)) return own ? `With friends, for the ${sides[own.side]}` : "Among friends";
  const humans = new Set(seats.filter((seat) => !seat.general).map((seat) => sides[seat.side]));
  if (humans.size === 1) return `You lead the ${[...humans].join()}`;
  return humans.size ? "Two players" : "Computer against computer";
}

function state(game: GameListing): string {
  const { progress, damage } = game;
  if (!progress) return hosting.value ? `Damaged: ${damage}` : `${damage}`;
  const { result, clock, sides, seats } = progress;
  const called = ({ side }: SeatView): string =>
    side === ownSeat(game)?.side ? "your allies" : `the ${sides[side]}`;
  const awaited = new Set(seats.filter((seat) => seat.awaited).map(called));
  const waiting = isAmongFriends(game) && !result && !isMyTurn(game) && awaited.size > 0;
  return [
    players(game, progress),
    result ? outcome(result, sides) : `${turnOf(clock)}, ${clock.phase.toLowerCase()}`,
    ...(waiting ? [`Waiting for ${listed([...awaited])}`] : []),
  ].join(" · ");
}

function Row({ game, onDelete }: { game: GameListing; onDelete: () => void }): JSX.Element {
  const { id, title, progress, updated } = game;
  const friendly = isAmongFriends(game);
  const invite = (): void => {
    inviting.value = id;
  };
  return (
    <li>
      <div>
        <b>{title}</b> {isMyTurn(game) && <strong class="your-turn">Your turn</strong>}
        <p class="faint">
          {state(game)}
          {hosting.value && ` · ${WHEN.format(updated * 1000)}`}
        </p>
      </div>
      {progress && (!friendly || progress.umpired || ownToken(id)) && (
        <Link to={addressOf(id, progress.umpired)} class={progress.result ? "button" : "button primary"}>
          {progress.result ? "Review" : "Resume"}
        </Link>
      )}
      {friendly && hosting.value && (
        <button type="button" onClick={invite}>
          Invitations
        </button>
      )}
      <Export id={id} shared={Boolean(progress?.shared && !progress.umpired)} />
      <button type="button" onClick={onDelete}>
        {hosting.value ? "Delete" : "Forget"}
      </button>
    </li>
  );
}

function warning(game: GameListing): string {
  if (!hosting.value) return "It leaves this list, and you would need your link to come back to it.";
  const others = isAmongFriends(game) ? "It ends for everybody who is playing. " : "";
  return `${others}It cannot be brought back, unless you have exported it.`;
}

/** Stored games, to resume; and for the host to export or delete. A guest only forgets his own. */
export function Games(props: { games: GameListing[]; onDelete: (id: string) => void }): JSX.Element {
  const [doomed, setDoomed] = useState<GameListing | null>(null);
  const deed = hosting.value ? "Delete" : "Forget";
  const invited = props.games.find(({ id }) => id === inviting.value);
  return (
    <>
      <ul class="games">
        {props.games.map((game) => (
          <Row key={game.id} game={game} onDelete={() => setDoomed(game)} />
        ))}
      </ul>
      {invited?.progress && (
        <Invitations id={invited.id} umpired={invited.progress.umpired} cast={invited.progress} />
      )}
      {doomed && (
        <Confirm
          title={`${deed} this game of ${doomed.title}?`}
          text={warning(doomed)}
          yes={deed}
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
