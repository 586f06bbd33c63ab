import type { JSX } from "preact";
import { Swatch } from "../common/bits";
import { Generals } from "../common/Generals";
import { SIDES } from "../common/words";
import type { CommandId, Scenario, Side } from "../wire";
import { Sharing } from "./Sharing";
import { commandsOf, FRIEND, type Leader, type Lot, leaderOf } from "./shares";

type Props = {
  scenario: Scenario;
  lots: [Lot, Lot];
  set: (lots: [Lot, Lot]) => void;
  /** Given for a real table, which has only players: the commands that are left out. */
  absent?: CommandId[];
};

/** Who plays each side. */
export function Sides({ scenario, lots, set, absent }: Props): JSX.Element {
  const { commands } = scenario;
  const isMine = (side: Side): boolean =>
    commandsOf(commands, side).some((id) => leaderOf(commands, lots[side], id) === "human");
  const section = (side: Side): JSX.Element => {
    const lot = lots[side];
    const own = commandsOf(commands, side, absent);
    const opposed = isMine(side ? 0 : 1);
    const give = (to: Lot): void => set(side ? [lots[0], to] : [to, lots[1]]);
    const choose = (choice: string): void => {
      const [leader, ally]: [Leader, Leader] = opposed || absent ? [FRIEND, "friend 2"] : ["human", FRIEND];
      give(
        choice === "several" ? { leader, given: { [own.at(-1) ?? 0]: ally } } : { leader: choice as Leader },
      );
    };
    const several = own.length > 1 && <option value="several">Several, by command</option>;
    return (
      <section key={side}>
        <label class="field-row">
          <b>
            <Swatch scenario={scenario} side={side} />
            {scenario.sides[side].name}
          </b>
          <select
            value={lot.given ? "several" : lot.leader}
            onChange={({ currentTarget }) => choose(currentTarget.value)}
          >
            {absent ? (
              <>
                <option value={FRIEND}>One player</option>
                {several}
              </>
            ) : (
              <>
                <option value="human">
                  {opposed && !lots[side ? 0 : 1].given ? "A player, in hot seat" : "Me"}
                </option>
                <optgroup label="With friends">
                  <option value={FRIEND}>A friend, by link</option>
                  {several}
                </optgroup>
                <Generals />
              </>
            )}
          </select>
        </label>
        {lot.given && (
          <Sharing commands={commands} own={own} lot={lot} set={give} umpired={Boolean(absent)} />
        )}
        {isMine(side) && <p class="faint">{scenario.sides[side].briefing}</p>}
      </section>
    );
  };
  return <>{SIDES.map(section)}</>;
}
