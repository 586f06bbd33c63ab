import type { JSX } from "preact";
import { Generals } from "../common/Generals";
import type { Command, CommandId } from "../wire";
import { type Leader, type Lot, lastFriend, leaderOf, leadersOf } from "./shares";

type Props = {
  commands: Command[];
  own: CommandId[];
  lot: Lot;
  set: (lot: Lot) => void;
  /** What to call one of the side's friends, by his number. */
  called: (number: number) => string;
  /** On a real table there are only players. */
  umpired?: boolean;
};

/** Gives each of a side's commands to somebody. */
export function Sharing({ commands, own, lot, set, called, umpired }: Props): JSX.Element {
  const most = lastFriend(leadersOf(commands, lot, own));
  const numbers = Array.from({ length: Math.max(most, Math.min(most + 1, own.length)) }, (_, nth) => nth + 1);
  const depth = (id: CommandId): number => {
    const above = commands[id]?.under ?? null;
    return above === null ? 0 : depth(above) + 1;
  };
  return (
    <div class="sharing">
      {own.map((id) => (
        <label key={id} class="field-row" style={{ paddingLeft: `${depth(id) * 12}px` }}>
          <span>{commands[id]?.name}</span>
          <select
            aria-label={`Who leads ${commands[id]?.name}`}
            value={leaderOf(commands, lot, id)}
            onChange={({ currentTarget }) =>
              set({ ...lot, given: { ...lot.given, [id]: currentTarget.value as Leader } })
            }
          >
            {!umpired && <option value="human">Me</option>}
            {numbers.map((number) => (
              <option key={number} value={`friend ${number}`}>
                {called(number)}
              </option>
            ))}
            {!umpired && <Generals />}
          </select>
        </label>
      ))}
    </div>
  );
}
