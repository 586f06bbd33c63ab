import type { JSX } from "preact";
import { Swatch } from "../common/bits";
import { coatOf } from "../common/words";
import { deckAt } from "../game/history";
import { useTable } from "../table/context";
import type { CardState, Side } from "../wire";

const STATES: Record<CardState, string> = {
  played: "played",
  "in-play": "in play",
  "in-deck": "still to come",
};

export function PlayingCard(props: { face: string; side: Side | null; state?: CardState }): JSX.Element {
  const { face, side, state = "" } = props;
  const suit = /[♥♦]/.test(face) ? "red-suit" : "";
  return (
    <span class={`playing-card ${coatOf(useTable().game.scenario, side)} ${suit} ${state}`}>{face}</span>
  );
}

/** The card in play, and the rest of the deck: played, or still to come. */
export function Deck(): JSX.Element | null {
  const { game, playback } = useTable();
  const { cards: latest } = playback.view.value;
  const cursor = playback.cursor.value;
  if (!latest.length) return null;
  const cards = cursor === null ? latest : deckAt(latest, game.position.value.beats, cursor);
  const current = cards.find(({ state }) => state === "in-play");
  return (
    <section class="deck" aria-label="Cards">
      {current && <PlayingCard key={current.face} face={current.face} side={current.side} />}
      <div>
        <p>
          {current && current.side !== null && <Swatch scenario={game.scenario} side={current.side} />}
          {current?.label ?? "No card is in play"}
        </p>
        <ul>
          {cards.map(({ face, label, side, state }, nth) => (
            <li
              key={nth}
              title={`${label}: ${STATES[state]}`}
              aria-label={`${face}, ${label}: ${STATES[state]}`}
            >
              <PlayingCard face={face} side={side} state={state} />
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
