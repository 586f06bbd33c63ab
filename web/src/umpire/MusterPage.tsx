import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import { RuleBook } from "../common/Book";
import { Problem, Switch } from "../common/bits";
import { Download } from "../common/Download";
import { Frame } from "../common/Frame";
import { submitted } from "../common/submitted";
import { useAnswer } from "../common/useAnswer";
import { useErrand } from "../common/useErrand";
import { count } from "../common/words";
import { invite } from "../friends/links";
import { Sides } from "../friends/Sides";
import { allot, FRIEND, type Lot } from "../friends/shares";
import { sitDown } from "../game/seats";
import { PackDialog } from "../pack/PackDialog";
import { openedScenario } from "../pages/opened";
import { RuleChoices, useRuleChoices } from "../pages/RuleChoices";
import type { HouseFile } from "../study/HousePicker";
import type { CommandId } from "../wire";
import { Attendance, isLeftOut } from "./Attendance";

const ONE_A_SIDE: [Lot, Lot] = [{ leader: FRIEND }, { leader: FRIEND }];

function Choices({ given, file }: { given: string; file?: HouseFile }): JSX.Element {
  const [roster, setRoster] = useState<string>();
  const [absent, setAbsent] = useState<CommandId[]>([]);
  const [ownDice, setOwnDice] = useState(true);
  const [lots, setLots] = useState<[Lot, Lot] | null>(null);
  const [printing, setPrinting] = useState(false);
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
          We roll our own dice
        </Switch>
        <Switch on={lots !== null} onChange={(on) => setLots(on ? ONE_A_SIDE : null)}>
          The players join on their phones
        </Switch>
        {lots && <Sides scenario={battle} lots={lots} set={setLots} absent={out} />}
        <button type="submit" class="primary begin" disabled={Boolean(error)}>
          Begin umpiring
        </button>
        <Problem text={problem ?? (roster === undefined ? error?.message : undefined)} />
        <p class="faint">
          For a map, rosters and numbered labels for the bases,{" "}
          <button type="button" class="link" onClick={() => setPrinting(true)}>
            print the pack
          </button>
          .
        </p>
        <RuleChoices chosen={chosen} />
      </form>
      {printing && <PackDialog scenario={scenario} house={house} onClose={() => setPrinting(false)} />}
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
        <Attendance muster={muster} absent={absent} set={setAbsent} />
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
