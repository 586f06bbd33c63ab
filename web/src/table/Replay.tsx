import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../common/Icon";
import { chapters, chapterTitle, passage } from "../game/history";
import { useTable } from "./context";
import { Rewinding } from "./Rewinding";

/** The controls for looking back over any turn. */
export function Replay(): JSX.Element {
  const table = useTable();
  const { game, playback } = table;
  const [asking, setAsking] = useState(false);
  const { beats, state } = game.position.value;
  const cursor = playback.cursor.value ?? beats.length;
  const turns = chapters(beats);
  const running = playback.running.value;
  const told = beats.findLastIndex((beat, nth) => nth < cursor && beat.events.length > 0);
  const coming = beats.findIndex((beat, nth) => nth >= cursor && beat.events.length > 0);
  const ours = (seat: number | null): boolean =>
    !state.shared || state.seats[seat ?? -1]?.side === game.side.value;
  const order = beats.findIndex((beat, nth) => nth >= cursor && beat.by_hand && ours(beat.seat));
  const leave = (): void => {
    playback.skip();
    if (state.result) table.open("report");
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
      <button type="button" class="primary" onClick={leave}>
        {state.result ? "To the report" : "Back to the game"}
      </button>
      {asking && (
        <Rewinding
          what={`Play goes on from ${state.shared ? "your side's" : "the"} first order after this moment, and all that followed is dropped.`}
          beat={order}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
