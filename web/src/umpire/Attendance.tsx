import type { JSX } from "preact";
import { Swatch } from "../common/bits";
import { SIDES, titled } from "../common/words";
import type { Command, CommandId, Muster } from "../wire";

/** A command is out if it is absent, or any that it is under. */
export const isLeftOut = (commands: Command[], absent: CommandId[], id: CommandId | null): boolean =>
  id !== null && (absent.includes(id) || isLeftOut(commands, absent, commands[id]?.under ?? null));

type Props = { muster: Muster; absent: CommandId[]; set: (absent: CommandId[]) => void };

/** Both armies, with a box to tick for each command that is at the table. */
export function Attendance({ muster: { setting, units }, absent, set }: Props): JSX.Element {
  const { scenario } = setting;
  const isOut = (id: CommandId | null): boolean => isLeftOut(scenario.commands, absent, id);
  return (
    <div class="both">
      {SIDES.map((side) => (
        <section key={side} aria-label={scenario.sides[side].name}>
          <h3>
            <Swatch scenario={scenario} side={side} />
            {scenario.sides[side].name}
          </h3>
          {scenario.commands.map(
            ({ name, side: own, under }, id) =>
              own === side && (
                <div key={id} class={isOut(id) ? "command absent" : "command"}>
                  <label class="pick">
                    <input
                      type="checkbox"
                      checked={!isOut(id)}
                      disabled={isOut(under)}
                      onChange={({ currentTarget }) =>
                        set(currentTarget.checked ? absent.filter((other) => other !== id) : [...absent, id])
                      }
                    />
                    <b>{name}</b>
                  </label>
                  <p class="faint">
                    {units
                      .filter(({ command }) => command === id)
                      .map((unit) => titled(unit).replace(" · ", "\u00a0"))
                      .join(", ")}
                  </p>
                </div>
              ),
          )}
        </section>
      ))}
    </div>
  );
}
