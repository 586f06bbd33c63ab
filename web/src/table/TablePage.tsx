import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Link } from "../common/address";
import { RuleBook } from "../common/Book";
import { Problem } from "../common/bits";
import { preferences } from "../common/memory";
import { useAnswer } from "../common/useAnswer";
import { HandOver } from "../dialogs/HandOver";
import { Leaves } from "../dialogs/Leaves";
import { Game } from "../game/Game";
import { Panel } from "../panel/Panel";
import { Bar } from "./Bar";
import { Beyond } from "./Beyond";
import { Board } from "./Board";
import { Table, TableContext } from "./context";
import { Header } from "./Header";
import { Caption, GroundName, Notices, ScaleBar, Tools } from "./Margins";
import { Offers } from "./Offers";

function Laid({ table }: { table: Table }): JSX.Element {
  const { game } = table;
  useLayoutEffect(() => table.follow(), [table]);
  useEffect(() => {
    const { id } = game.setting.about;
    if (preferences.primed.value.includes(id) || game.state.value.result) return;
    preferences.primed.value = [...preferences.primed.value, id];
    table.open("primer");
  }, [game]);
  return (
    <RuleBook setting={game.setting}>
      <TableContext.Provider value={table}>
        <div class="table">
          <Header />
          <Bar />
          <Panel />
          <main class="field">
            <Tools />
            <Board />
            <Beyond />
            <GroundName />
            <ScaleBar />
            <Caption />
            <Offers />
            <Notices />
          </main>
        </div>
        <Leaves />
      </TableContext.Provider>
    </RuleBook>
  );
}

/**
 * The table, or the hand-over screen. Behind that nothing is drawn, and after it the table is laid afresh, so
 * that not even where the last player was looking is passed on.
 */
function Seated({ game }: { game: Game }): JSX.Element {
  const sitting = game.sittings.value;
  const table = useMemo(() => new Table(game), [game, sitting]);
  const next = table.playback.live.value ? game.nextSeat.value : null;
  const guarded = game.guarded.value;
  // Both players may be looking when a game is opened.
  const [opening] = useState(guarded);
  const ready = !game.busy.value && !game.offline.value;
  useEffect(() => {
    document.title = `${game.scenario.title} · Linstock`;
    void game.watch();
    return () => game.stop();
  }, [game]);
  useEffect(() => {
    if (next !== null && ready && !guarded) void game.changeSeat(next, false);
  }, [next, ready, guarded]);

  const awaited = next ?? (opening && !sitting ? game.state.value.seat : null);
  if (guarded && awaited !== null) return <HandOver game={game} seat={awaited} />;
  return <Laid key={sitting} table={table} />;
}

export function TablePage({ id }: { id: string }): JSX.Element {
  const { value: game, error } = useAnswer(() => Game.open(id), [id]);
  if (game) return <Seated game={game} />;
  return (
    <main class="waiting-room">
      <h1>{error ? "This game cannot be opened" : "Laying out the table…"}</h1>
      <Problem text={error?.message} />
      {error && <Link to="/">Back to the battles</Link>}
    </main>
  );
}
