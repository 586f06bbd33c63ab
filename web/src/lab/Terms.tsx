import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { api } from "../api";
import { RuleBook } from "../common/Book";
import { FileButton, Problem, Swatch } from "../common/bits";
import { Generals } from "../common/Generals";
import { submitted } from "../common/submitted";
import { useAnswer } from "../common/useAnswer";
import { useErrand } from "../common/useErrand";
import { SIDES } from "../common/words";
import { Miniature } from "../map/Miniature";
import { RuleChoices, useRuleChoices } from "../pages/RuleChoices";
import type { General, Setting } from "../wire";
import { playTest, USUAL_GAMES } from "./api";
import { Earlier } from "./Earlier";
import { ScenarioPicker } from "./ScenarioPicker";
import { putOnTest, type Subject } from "./trials";

/** About how far out a share of wins may be, in points, after so many battles. */
const SIZES = [50, USUAL_GAMES, 500, 2000, 10_000].map((games) => ({ games, error: 98 / Math.sqrt(games) }));

const QUESTIONS = {
  fair: "Is it fair?",
  rules: "What would a house rule change?",
  scenario: "How does another version compare?",
};

type Question = keyof typeof QUESTIONS;

function Pick(props: { label: string; chosen?: Subject; choose: (subject: Subject) => void }): JSX.Element {
  const open = async (file: File): Promise<void> =>
    props.choose({ scenario: `${await file.text()}\n`, name: file.name });
  return (
    <div class="actions house-picker">
      <ScenarioPicker label={props.label} chosen={props.chosen} choose={props.choose} />
      <FileButton accept=".toml" onFile={open}>
        Use a scenario file
      </FileButton>
    </div>
  );
}

type Pair = [General, General];

type Asked = { question: Question; other?: Subject; generals: Pair; games: number };

/** It stays as it is from one scenario, and one study, to the next. */
const asked = signal<Asked>({ question: "fair", generals: ["regular", "regular"], games: USUAL_GAMES });

export function ask(change: Partial<Asked>): void {
  asked.value = { ...asked.value, ...change };
}

function Opponents(props: { setting: Setting; generals: Pair; set: (generals: Pair) => void }): JSX.Element {
  const { setting, generals, set } = props;
  const lead = (side: number, general: General): void =>
    set(side ? [generals[0], general] : [general, generals[1]]);
  return (
    <>
      {SIDES.map((side) => (
        <label key={side} class="field-row">
          <b>
            <Swatch scenario={setting.scenario} side={side} />
            {setting.scenario.sides[side].name}
          </b>
          <select
            value={generals[side]}
            onChange={(event) => lead(side, event.currentTarget.value as General)}
          >
            <Generals />
          </select>
        </label>
      ))}
      {generals.includes("veteran") && <p class="faint">A veteran makes each battle take some seconds.</p>}
    </>
  );
}

export function Terms({ subject }: { subject: Subject }): JSX.Element {
  const { scenario } = subject;
  const { question, other, generals, games } = asked.value;
  const { run, problem } = useErrand();
  const chosen = useRuleChoices(subject.house);
  const { house, file, switched } = chosen;
  const { value: setting, error } = useAnswer(() => api.check({ scenario, house }), [house]);
  const start = (): Promise<void> => {
    const variant = question === "scenario" ? { scenario: other?.scenario } : undefined;
    const versions = question === "rules" ? { variant: { house } } : { house, variant };
    return playTest({ ...subject, house: file, switched }, { scenario, generals, games, ...versions });
  };
  const lacking =
    (question === "scenario" && !other && "Choose the other version") ||
    (question === "rules" && !file && !Object.keys(switched).length && "First change a rule, below");
  return (
    <>
      <form class="choices" onSubmit={submitted(() => run(start))}>
        <h3>The scenario</h3>
        <Pick label="Scenario" chosen={subject} choose={putOnTest} />
        <h3>The question</h3>
        {Object.entries(QUESTIONS).map(([key, words]) => (
          <label key={key} class="pick">
            <input
              type="radio"
              name="question"
              checked={key === question}
              onChange={() => ask({ question: key as Question })}
            />
            {words}
          </label>
        ))}
        {question === "scenario" && (
          <Pick label="The other version" chosen={other} choose={(other) => ask({ other })} />
        )}
        <h3>Who fights</h3>
        {setting && <Opponents setting={setting} generals={generals} set={(generals) => ask({ generals })} />}
        <label class="field-row">
          <b>Battles</b>
          <select value={games} onChange={(event) => ask({ games: Number(event.currentTarget.value) })}>
            {SIZES.map((size) => (
              <option key={size.games} value={size.games}>
                {`${size.games.toLocaleString("en")} (good to within ${size.error.toFixed(0)}%)`}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" class="primary begin" disabled={!setting || Boolean(error) || Boolean(lacking)}>
          {lacking || "Fight the battles"}
        </button>
        <Problem text={problem ?? error?.message} />
        {setting && (
          <RuleBook setting={setting}>
            <RuleChoices chosen={chosen} />
          </RuleBook>
        )}
      </form>
      <div class="story">
        <h2>Play-test</h2>
        <p class="reading">
          Computer generals fight a scenario again and again, to show who wins, where the fighting falls and
          who has nothing to do; or fight it with a change and without, on the same dice.
        </p>
        <Earlier />
        {setting && <Miniature scenario={setting.scenario} tokens={setting.tokens} />}
      </div>
    </>
  );
}
