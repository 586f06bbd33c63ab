import type { JSX } from "preact";
import { Confirm } from "../common/Dialog";
import { lower } from "../common/words";
import { chapterTitle } from "../game/history";
import { useTable } from "./context";

type Props = { what: string; beat?: number; onClose: () => void };

/** Asks before a rewind, which among friends is only a request. */
export function Rewinding({ what, beat, onClose }: Props): JSX.Element {
  const { game } = useTable();
  const { shared, seats } = game.state.value;
  const opposed = shared && seats.some(({ side, general }) => side !== game.side.value && !general);
  const rewind = (): void => {
    onClose();
    void game.rewind(beat);
  };
  return (
    <Confirm
      title={opposed ? "Ask to rewind the game?" : "Rewind the game?"}
      text={`${what} ${opposed ? "The other side must agree. " : ""}The rewind is written into the report, and the dice will be new ones.`}
      yes={opposed ? "Ask them" : "Rewind"}
      no="Play on"
      onYes={rewind}
      onNo={onClose}
    />
  );
}

/** A request to rewind, for as long as it stands. */
export function Proposed(): JSX.Element | null {
  const { game, playback } = useTable();
  const { proposal, seat, view } = game.state.value;
  if (!proposal) return null;
  const { id, clock, beat, yours_to_answer } = proposal;
  const own = proposal.seat === seat;
  const answer = (label: string, agree: boolean): JSX.Element => (
    <button
      type="button"
      class={agree ? "primary" : ""}
      onClick={() => game.change("consent", { proposal: id, agree })}
    >
      {label}
    </button>
  );
  return (
    <section class="notice proposal" aria-label="Request to rewind">
      <p>
        {own ? "You have asked" : `${game.party.name(proposal.seat)} asks`} to go back to{" "}
        <b>
          {chapterTitle({ clock }, game.scenario, view.cards)}, {lower(clock.phase)}
        </b>
        .
      </p>
      <div class="actions">
        <button type="button" onClick={() => playback.seek(beat)}>
          Show me
        </button>
        {own && answer("Withdraw", false)}
        {yours_to_answer && answer("Refuse", false)}
        {yours_to_answer && answer("Agree", true)}
      </div>
    </section>
  );
}
