import type { JSX } from "preact";
import { coatOf } from "../common/words";
import type { Ping } from "../friends/Party";
import { useTable } from "./context";

const keyOf = ({ from, at }: Ping): string => `${from} ${at}`;

/** The places that players are pointing at. One that is out of view is a press away. */
export function Pings(): JSX.Element {
  const { game, camera } = useTable();
  const { party, scenario } = game;
  const ping = (one: Ping): JSX.Element => {
    const words = party.name(one.from) + (one.side === null ? "" : ", to your side");
    if (!camera.sees(one.at)) {
      return (
        <button key={keyOf(one)} type="button" onClick={() => camera.reveal([one.at])}>
          {party.name(one.from)} is pointing out of view: show me
        </button>
      );
    }
    const [left, top] = camera.inWindow(one.at);
    const side = game.state.value.seats[Number(one.from)]?.side ?? null;
    return (
      <div
        key={keyOf(one)}
        class={`ping ${coatOf(scenario, side)}`}
        style={{ left: `${left}px`, top: `${top}px` }}
      >
        <b>{words}</b>
        <span class="unseen"> is pointing at the map</span>
      </div>
    );
  };
  return (
    <div class="pings" aria-live="polite">
      {party.pings.value.map(ping)}
    </div>
  );
}
