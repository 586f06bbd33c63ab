import type { JSX } from "preact";
import { failure } from "../api";
import { hosting } from "../common/host";
import { rematch } from "../game/rematch";
import { useTable } from "../table/context";

/** The report's ways to fight again. Only the host can begin a game, so a guest asks him. */
export function Rematch({ onFail }: { onFail: (problem: string) => void }): JSX.Element | null {
  const table = useTable();
  const { game } = table;
  const offer = (label: string, work: () => Promise<void>, primary = true): JSX.Element => {
    const press = async (): Promise<void> => {
      if (game.busy.peek()) return;
      game.busy.value = true;
      await work().catch((thrown) => onFail(failure(thrown).message));
      game.busy.value = false;
    };
    return (
      <button type="button" class={primary ? "primary" : ""} onClick={press}>
        {label}
      </button>
    );
  };
  const ask = async (): Promise<void> => {
    await game.seat.say({ text: "A rematch, with sides swapped? Send me the new link.", to: "all" });
    table.open(null);
    game.party.chatting.value = true;
  };
  if (game.watched) return null;
  if (!hosting.value) return game.spectator ? null : offer("Ask for a rematch", ask);
  if (game.hotSeat || game.spectator) return offer("Rematch", () => rematch(game, false));
  const other = game.scenario.sides[game.side.value ? 0 : 1].name;
  return (
    <>
      {!game.friendly && offer("Rematch with a friend", () => rematch(game, true), false)}
      {offer(`Rematch as the ${other}`, () => rematch(game, false))}
    </>
  );
}
