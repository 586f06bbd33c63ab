import type { JSX } from "preact";
import { Problem, Swatch, Switch } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { preferences } from "../common/memory";
import { turnOf } from "../common/words";
import type { Game } from "../game/Game";

/** Stands in place of the table while hot-seat players with secrets change places. */
export function HandOver({ game, seat }: { game: Game; seat: number }): JSX.Element {
  const { seats, view } = game.state.value;
  const side = seats[seat]?.side ?? 0;
  const { name } = game.scenario.sides[side];
  const sit = (
    <button type="button" class="primary" onClick={() => game.changeSeat(seat, true)}>
      I lead the {name}
    </button>
  );
  const skip = (): void => {
    preferences.curtain.value = false;
  };
  return (
    <Dialog title={`Over to the ${name}`} class="small curtain" buttons={sit}>
      <p>
        <Swatch scenario={game.scenario} side={side} />
        {turnOf(view.clock)}, {view.clock.phase.toLowerCase()}. There are secrets on the table, so the{" "}
        {game.scenario.sides[side ? 0 : 1].name} should look away.
      </p>
      <Switch on={false} onChange={skip}>
        We hide nothing: change over without asking
      </Switch>
      <Problem text={game.offline.value ? "Linstock cannot be reached. Trying again…" : undefined} />
    </Dialog>
  );
}
