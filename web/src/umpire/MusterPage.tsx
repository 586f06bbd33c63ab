import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import { RuleBook } from "../common/Book";
import { Problem, Swatch, Switch } from "../common/bits";
import { Download } from "../common/Download";
import { Frame } from "../common/Frame";
import { submitted } from "../common/submitted";
import { useAnswer } from "../common/useAnswer";
import { useErrand } from "../common/useErrand";
import { count, SIDES, titled } from "../common/words";
import { invite } from "../friends/links";
import { Sides } from "../friends/Sides";
import { allot, FRIEND, type Lot } from "../friends/shares";
import { sitDown } from "../game/seats";
import { openedScenario } from "../pages/opened";
import { RuleChoices, useRuleChoices } from "../pages/RuleChoices";
import type { HouseFile } from "../study/HousePicker";
import type { Command, CommandId, Muster } from "../wire";

const ONE_A_SIDE: [Lot, Lot] = [{ leader: FRIEND }, { leader: FRIEND }];

/** A command is out if it is absent, or any that it is under. */
const isLeftOut = (commands: Command[], absent: CommandId[], id: CommandId | null): boolean =>
  id !== null && (absent.includes(id) || isLeftOut(commands, absent, commands[id]?.under ?? null));

type ArmiesProps = { muster: Muster; absent: CommandId[]; set: (absent: CommandId[]) => void };

function Armies({ muster: { setting, units }, absent, set }: ArmiesProps): JSX.Element {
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
                      .map(titled)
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

function Choices({ given, file }: { given: string; file?: HouseFile }): JSX.Element {
  const [roster, setRoster] = useState<string>();
  const [absent, setAbsent] = useState<CommandId[]>([]);
  const [ownDice, setOwnDice] = useState(true);
  const [lots, setLots] = useState<[Lot, Lot] | null>(null);
  const { run, problem } = useErrand();
  const chosen = useRuleChoices(file);
  const { house } = chosen;
  // An empty box is a scenario with no title, and not the id of one.
  const scenario = roster === undefined ? given : `${roster}\n`;
  const { value: muster, error } = useAnswer(() => api.muster({ scenario, house }), [scenario, house]);
  if (!muster) return <Problem text={error?.message} />;

  const { about, scenario: battle } = muster.setting;
  const out = [...battle.commands.keys()].filter((id) => isLeftOut(battle.commands, absent, id));
  const start = async (): Promise<void> => {
    const players = lots ? allot(battle.commands, lots, out).players : undefined;
    const seating = await api.umpire({ scenario, absent, house, players, typed_dice: ownDice });
    if (lots) invite(seating);
    else sitDown(seating);
  };
  const write = (text: string): void => {
    setRoster(text);
    setAbsent([]);
    setLots(lots && ONE_A_SIDE);
  };
  return (
    <RuleBook setting={muster.setting}>
      <form class="choices" onSubmit={submitted(() => run(start))}>
        <h3>At the table</h3>
        <p>Linstock keeps the rosters and calls the tests. The figures and the tape stay with the players.</p>
        <Switch on={ownDice} onChange={setOwnDice}>
          Ask for our own dice
        </Switch>
        <Switch on={lots !== null} onChange={(on) => setLots(on ? ONE_A_SIDE : null)}>
          The players join on their phones
        </Switch>
        {lots && <Sides scenario={battle} lots={lots} set={setLots} absent={out} />}
        <button type="submit" class="primary begin" disabled={Boolean(error)}>
          Begin umpiring
        </button>
        <Problem text={problem ?? (roster === undefined ? error?.message : undefined)} />
        <RuleChoices chosen={chosen} />
      </form>
      <div class="story muster">
        <h2>{battle.title}</h2>
        <p class="faint">
          {[battle.date, about.title, battle.measure.scale, count(battle.turns, "turn")]
            .filter(Boolean)
            .join(" · ")}
        </p>
        {roster === undefined ? (
          <p>
            Untick the command of any player who has not come. For other armies,{" "}
            <button type="button" class="link" onClick={() => write(muster.roster)}>
              write your own roster from this one
            </button>
            .
          </p>
        ) : (
          <>
            <textarea
              aria-label="The roster"
              rows={18}
              spellcheck={false}
              wrap="off"
              value={roster}
              onInput={({ currentTarget }) => write(currentTarget.value)}
            />
            <Problem text={error?.message} />
            <Download name="roster" text={roster}>
              Download this roster
            </Download>
          </>
        )}
        <Armies muster={muster} absent={absent} set={setAbsent} />
        <p class="authorship">{about.credit}</p>
      </div>
    </RuleBook>
  );
}

/** Musters a built-in scenario for a real table, or without an `id` the file that was opened. */
export function MusterPage({ id }: { id: string | undefined }): JSX.Element {
  const opened = id ? { text: id, house: undefined } : openedScenario.value;
  return (
    <Frame title="Umpire" class="set-up">
      {opened ? (
        <Choices given={opened.text} file={opened.house} />
      ) : (
        <Problem text="Open the roster file again from the start page." />
      )}
    </Frame>
  );
}
