import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../common/Dialog";
import { IconButton } from "../common/Icon";
import { type Chapter, chapters, passage } from "../game/history";
import type { Card, Scenario } from "../wire";
import { useTable } from "./context";

/** "Turn 2, British"; or with cards, "Turn 2, A♠ First brigade". */
export function chapterTitle({ clock }: Chapter, scenario: Scenario, cards: Card[]): string {
  const side = clock.side === null ? "" : scenario.sides[clock.side].name;
  const who = clock.card
    ? `${clock.card} ${cards.find(({ face }) => face === clock.card)?.label ?? side}`
    : side;
  return [clock.turn ? `Turn ${clock.turn}` : "Before the battle", who].filter(Boolean).join(", ");
}

/** The controls for looking back over any turn. */
export function Replay(): JSX.Element {
  const { game, playback } = useTable();
  const [asking, setAsking] = useState(false);
  const { beats, state } = game.position.value;
  const cursor = playback.cursor.value ?? beats.length;
  const turns = chapters(beats);
  const running = playback.running.value;
  const told = beats.findLastIndex((beat, nth) => nth < cursor && beat.events.length > 0);
  const coming = beats.findIndex((beat, nth) => nth >= cursor && beat.events.length > 0);
  const order = beats.findIndex((beat, nth) => nth >= cursor && beat.by_hand);
  const rewind = (): void => {
    setAsking(false);
    void game.rewind(order);
  };
  return (
    <div class="replay">
      <select
        aria-label="Turn"
        value={turns.findLast(({ from }) => from <= cursor)?.from}
        onChange={(event) => playback.seek(Number(event.currentTarget.value))}
      >
        {turns.map((turn) => (
          <option key={turn.from} value={turn.from}>
            {chapterTitle(turn, game.scenario, state.view.cards)}
          </option>
        ))}
      </select>
      <IconButton icon="back" label="Step back" disabled={cursor <= 1} onClick={() => playback.seek(told)} />
      <IconButton
        icon={running ? "pause" : "play"}
        label={running ? "Pause" : "Play"}
        onClick={() => (running ? playback.seek(cursor) : playback.play(coming < 0 ? 1 : cursor))}
      />
      <IconButton
        icon="on"
        label="Step on"
        disabled={coming < 0}
        onClick={() => playback.play(coming, passage(beats, coming).to)}
      />
      <input
        type="range"
        aria-label="Moment of the battle"
        min={1}
        max={beats.length}
        value={cursor}
        onInput={(event) => playback.seek(Number(event.currentTarget.value))}
      />
      {state.can_rewind && order >= 0 && (
        <button type="button" onClick={() => setAsking(true)}>
          Rewind to here
        </button>
      )}
      <button type="button" class="primary" onClick={() => playback.skip()}>
        {state.result ? "To the end" : "Back to the game"}
      </button>
      {asking && (
        <Confirm
          title="Rewind the game?"
          text="Play goes on from the first order given after this moment, and all that followed is dropped. The rewind is written into the report, and the dice will be new ones."
          yes="Rewind"
          no="Keep the game"
          onYes={rewind}
          onNo={() => setAsking(false)}
        />
      )}
    </div>
  );
}
