import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { RuleBook } from "../common/Book";
import { preferences } from "../common/memory";
import { Room } from "../common/Room";
import { useAnswer } from "../common/useAnswer";
import { HandOver } from "../dialogs/HandOver";
import { Leaves } from "../dialogs/Leaves";
import { Friends } from "../friends/Friends";
import { inviting } from "../friends/links";
import { Shut } from "../friends/Shut";
import { useTab } from "../friends/tab";
import { Game } from "../game/Game";
import { Guide } from "../guide/Guide";
import { Panel } from "../panel/Panel";
import { Away } from "../panel/Standing";
import { Bar } from "./Bar";
import { Beyond } from "./Beyond";
import { Board } from "./Board";
import { Caption } from "./Caption";
import { Table, TableContext } from "./context";
import { Header } from "./Header";
import { GroundName, ScaleBar } from "./Margins";
import { Notices } from "./Notices";
import { Offers } from "./Offers";
import { Pings } from "./Pings";
import { Tools } from "./Tools";

function Laid({ table }: { table: Table }): JSX.Element {
  const { game } = table;
  useLayoutEffect(() => table.follow(), [table]);
  const invitations = inviting.value === game.id;
  useEffect(() => {
    const { id } = game.setting.about;
    if (table.tutor || preferences.primed.value.includes(id) || game.state.value.result || invitations)
      return;
    preferences.primed.value = [...preferences.primed.value, id];
    table.open("primer");
  }, [game, invitations]);
  return (
    <RuleBook setting={game.setting}>
      <TableContext.Provider value={table}>
        <div class="table">
          <Header />
          {table.tutor && <Guide tutor={table.tutor} />}
          <Bar />
          <Panel />
          <main class="field">
            <Tools />
            <Board />
            <Beyond />
            <GroundName />
            <ScaleBar />
            <Pings />
            <Caption />
            <Offers />
            <Notices />
          </main>
          {game.friendly && (
            <Friends party={game.party}>
              <Away />
              {game.state.value.seed_chosen && (
                <p class="faint">The host chose the seed, so he may know the dice.</p>
              )}
            </Friends>
          )}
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
  const { decision, proposal } = game.state.value;
  const call = decision ? "Your turn" : Boolean(proposal?.yours_to_answer) && "Your answer is wanted";
  useTab(game.scenario.title, game.friendly && call, game.friendly ? game.party.unread.value : 0);
  useEffect(() => game.follow(), [game]);
  useEffect(() => {
    if (next !== null && ready && !guarded) void game.changeSeat(next, false);
  }, [next, ready, guarded]);

  const awaited = next ?? (opening && !sitting ? game.state.value.seat : null);
  if (guarded && awaited !== null) return <HandOver game={game} seat={awaited} />;
  return <Laid key={sitting} table={table} />;
}

export function TablePage({ id }: { id: string }): JSX.Element {
  const { value: game, error } = useAnswer(() => Game.open(id), [id]);
  const fault = game ? game.courier.shut.value : error;
  if (fault) return <Shut fault={fault} />;
  return game ? <Seated game={game} /> : <Room title="Laying out the table…" />;
}
