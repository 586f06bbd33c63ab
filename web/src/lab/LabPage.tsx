import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, failure } from "../api";
import { Link } from "../common/address";
import { RuleBook } from "../common/Book";
import { FileButton, Problem, Swatch } from "../common/bits";
import { Frame } from "../common/Frame";
import { Generals } from "../common/Generals";
import { useShelves } from "../common/shelves";
import { useAnswer } from "../common/useAnswer";
import { SIDES } from "../common/words";
import { Miniature } from "../map/Miniature";
import { RuleChoices, useRuleChoices } from "../pages/RuleChoices";
import type { HouseFile } from "../study/HousePicker";
import type { General, Setting } from "../wire";
import { lab, playTest, USUAL_GAMES } from "./api";
import { ScenarioPicker, type Subject } from "./ScenarioPicker";

/** What was last put up for testing, here or on another page. */
const onTest = signal<(Subject & { house?: HouseFile }) | undefined>(undefined);

export function putOnTest(subject: Subject & { house?: HouseFile }): void {
  onTest.value = subject;
}

/** About how far out a share of wins may be, in points, after so many battles. */
const SIZES = [50, USUAL_GAMES, 500, 2000, 10_000].map((games) => ({ games, error: 98 / Math.sqrt(games) }));

const QUESTIONS = {
  fair: "Is it fair?",
  rules: "What do the rules chosen below change?",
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

function ask(change: Partial<Asked>): void {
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

function Earlier(): JSX.Element | null {
  const studies = useAnswer(lab.studies, []).value ?? [];
  return studies.length ? (
    <section aria-label="Earlier studies">
      <h3>Since Linstock was started</h3>
      <ul class="games">
        {studies.map(({ id, title, comparing, headline, fault, done, games }) => (
          <li key={id}>
            <div>
              <b>{comparing ? `${title}, compared` : title}</b>
              <p class="faint">{headline ?? fault ?? `Running: ${done} of ${games} battles fought.`}</p>
            </div>
            <Link to={`/study/${id}`} class="button">
              Open
            </Link>
          </li>
        ))}
      </ul>
    </section>
  ) : null;
}

function Terms({ subject }: { subject: Subject & { house?: HouseFile } }): JSX.Element {
  const { scenario } = subject;
  const { question, other, generals, games } = asked.value;
  const [problem, setProblem] = useState<string>();
  const chosen = useRuleChoices(subject.house);
  const { house } = chosen;
  const { value: setting, error } = useAnswer(() => api.check({ scenario, house }), [house]);
  const start = (event: Event): void => {
    event.preventDefault();
    const variant = question === "scenario" ? { scenario: other?.scenario } : undefined;
    const rules = question === "rules" ? { variant: { house } } : { house, variant };
    playTest({ scenario, generals, games, ...rules }).catch((thrown) => setProblem(failure(thrown).message));
  };
  const unchosen = question === "scenario" && !other;
  return (
    <>
      <form class="choices" onSubmit={start}>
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
                {`${size.games.toLocaleString("en")}: wins to within ${size.error.toFixed(0)}%`}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" class="primary begin" disabled={!setting || Boolean(error) || unchosen}>
          {unchosen ? "Choose the other version" : "Fight the battles"}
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

/** Where a study is set up. */
export function LabPage(): JSX.Element {
  const { value: shelves, error } = useShelves();
  const first = shelves?.[0]?.battles[0];
  const subject = onTest.value ?? (first && { scenario: first.id, name: first.scenario.title });
  return (
    <Frame title="Play-test" class="set-up lab">
      {subject ? <Terms key={subject.scenario} subject={subject} /> : <Problem text={error?.message} />}
    </Frame>
  );
}
