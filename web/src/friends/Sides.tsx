import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Swatch } from "../common/bits";
import { Generals } from "../common/Generals";
import { count, SIDES } from "../common/words";
import type { CommandId, Scenario, Side } from "../wire";
import { Reach } from "./Pass";
import { Sharing } from "./Sharing";
import { commandsOf, dealt, FRIEND, isFriend, type Leader, type Lot, lastFriend, leadersOf } from "./shares";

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
  const id = useId();
  const leaders = (side: Side): Leader[] =>
    leadersOf(commands, lots[side], commandsOf(commands, side, absent));
  const isMine = (side: Side): boolean => leaders(side).includes("human");
  const section = (side: Side): JSX.Element => {
    const [lot, { name, briefing }] = [lots[side], scenario.sides[side]];
    const own = commandsOf(commands, side, absent);
    const opposed = isMine(side ? 0 : 1);
    const give = (to: Lot): void => set(side ? [lots[0], to] : [to, lots[1]]);
    const choose = (choice: string): void => {
      const [leader, ally]: [Leader, Leader] = opposed ? [FRIEND, "friend 2"] : ["human", FRIEND];
      give(
        choice === "several" ? { leader, given: { [own.at(-1) ?? 0]: ally } } : { leader: choice as Leader },
      );
    };
    // The second side's friends are numbered on from the first's, since nobody plays on both.
    const called = (number: number): string =>
      absent ? `${name} ${number}` : `Friend ${number + (side ? lastFriend(leaders(0)) : 0)}`;
    return (
      <section key={side}>
        <div class="field-row">
          <label for={`${id}-${side}`}>
            <b>
              <Swatch scenario={scenario} side={side} />
              {name}
            </b>
          </label>
          {absent ? (
            <select
              id={`${id}-${side}`}
              value={leaders(side).length}
              onChange={({ currentTarget }) => give(dealt(commands, own, Number(currentTarget.value)))}
            >
              {own.map((command, nth) => (
                <option key={command} value={nth + 1}>
                  {count(nth + 1, "player")}
                </option>
              ))}
            </select>
          ) : (
            <select
              id={`${id}-${side}`}
              value={lot.given ? "several" : lot.leader}
              onChange={({ currentTarget }) => choose(currentTarget.value)}
            >
              <option value="human">
                {opposed && !lots[side ? 0 : 1].given ? "A player, in hot seat" : "Me"}
              </option>
              <optgroup label="With friends">
                <option value={FRIEND}>A friend, by link</option>
                {own.length > 1 && <option value="several">Several, by command</option>}
              </optgroup>
              <Generals />
            </select>
          )}
        </div>
        {lot.given && (
          <Sharing
            commands={commands}
            own={own}
            lot={lot}
            set={give}
            called={called}
            umpired={Boolean(absent)}
          />
        )}
        {isMine(side) && <p class="faint">{briefing}</p>}
      </section>
    );
  };
  return (
    <>
      {SIDES.map(section)}
      {SIDES.flatMap(leaders).some(isFriend) && <Reach />}
    </>
  );
}
