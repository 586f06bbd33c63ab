import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { api, failure } from "../api";
import { go } from "../common/address";
import { RuleBook } from "../common/Book";
import { Problem } from "../common/bits";
import { Download } from "../common/Download";
import { Frame } from "../common/Frame";
import { useAnswer } from "../common/useAnswer";
import { openedScenario } from "../pages/opened";
import { type Answers, defaults } from "../panel/answers";
import { HousePicker } from "../study/HousePicker";
import type { PreBattleReply } from "../wire";
import { Asking } from "./Asking";
import { Chart } from "./Chart";
import { pinsOf } from "./pins";
import { Story } from "./Story";
import { answered, forget, fresh, request, type Sitting, takenBack, useSitting } from "./sitting";

type Props = { ruleset: string; sitting: Sitting; set: (sitting: Sitting) => void };

const PARTIES: [string, [boolean, boolean]][] = [
  ["The first army", [true, false]],
  ["The second army", [false, true]],
  ["Both, in hot seat", [true, true]],
];

/** What is settled with the first question, besides its answer. */
function Parties({ ruleset, sitting, set }: Props): JSX.Element {
  return (
    <section>
      <label class="field-row">
        I lead
        <select
          onChange={({ currentTarget }) =>
            set({ ...sitting, humans: PARTIES[currentTarget.selectedIndex]?.[1] ?? sitting.humans })
          }
        >
          {PARTIES.map(([words, humans]) => (
            <option key={words} selected={humans.join() === sitting.humans.join()}>
              {words}
            </option>
          ))}
        </select>
      </label>
      <HousePicker ruleset={ruleset} chosen={sitting.house} choose={(house) => set({ ...sitting, house })} />
    </section>
  );
}

function Sequence({ ruleset, stage, sitting, set }: Props & { stage: PreBattleReply }): JSX.Element {
  const { scenario, about, rules, question, file, told, old } = stage;
  const setting = useMemo(() => ({ scenario, about, rules, tokens: [] }), [stage]);
  const [problem, setProblem] = useState<string>();
  const fields = question?.forms.flatMap((form) => form.fields) ?? [];
  const values = { ...defaults(fields), ...sitting.draft };
  const draft = (to: Answers): void => set({ ...sitting, draft: to });
  const pins = pinsOf(fields, values);
  const back = sitting.answers.length ? () => set(takenBack(sitting)) : undefined;
  // The review on show may be of an earlier draft.
  const next = (finish: boolean): void => {
    api.preBattle(ruleset, request(sitting)).then(
      (checked) => checked.question?.review.faults.length || set(answered(sitting, finish)),
      (thrown) => setProblem(failure(thrown).message),
    );
  };
  const setUp = (text: string): void => {
    const begun = (): void => forget(ruleset);
    openedScenario.value = { text, humans: sitting.humans, house: sitting.house, begun };
    go("/set-up");
  };
  const mapped = scenario.terrain.length > 0 || pins.length > 0;
  return (
    <RuleBook setting={setting}>
      <ol class="progress" aria-label="Steps">
        {stage.steps.map((step, nth) => (
          <li key={step} aria-current={nth === stage.step ? "step" : undefined}>
            {step}
          </li>
        ))}
      </ol>
      <div class={mapped ? "before mapped" : "before"}>
        <aside>
          {mapped && (
            <Chart
              scenario={scenario}
              side={question?.side ?? null}
              zone={question?.zone ?? []}
              pins={pins}
              set={draft}
            />
          )}
          {told.length === 0 && <p class="faint">{about.credit}</p>}
          <section aria-label="Dispatches">
            {told.length > old && <h3>Just now</h3>}
            <Story events={told.slice(old)} />
            {old > 0 && (
              <details class="earlier">
                <summary>Earlier</summary>
                <Story events={told.slice(0, old)} />
              </details>
            )}
          </section>
        </aside>
        {question ? (
          <Asking question={question} scenario={scenario} values={values} set={draft} next={next} back={back}>
            {!sitting.answers.length && <Parties ruleset={ruleset} sitting={sitting} set={set} />}
            <Problem text={problem} />
          </Asking>
        ) : (
          <div class="ledger">
            <h2>{scenario.title}</h2>
            <p>The battle is made. You will deploy your troops as it opens.</p>
            <footer class="actions">
              <button type="button" onClick={back}>
                Back
              </button>
              <Download name={`${ruleset}-${sitting.seed}`} text={file ?? ""}>
                Save it as a scenario file
              </Download>
              <button type="button" class="primary" onClick={() => setUp(file ?? "")}>
                To the field
              </button>
            </footer>
          </div>
        )}
      </div>
    </RuleBook>
  );
}

/** A rule set's own way of making a battle, one question at a time. */
export function BeforePage({ ruleset }: { ruleset: string }): JSX.Element {
  const [sitting, set] = useSitting(ruleset);
  const turn = `${sitting.seed} ${sitting.answers.length} ${sitting.finish}`;
  const { value, error } = useAnswer(
    async () => ({ turn, stage: await api.preBattle(ruleset, request(sitting)) }),
    [sitting],
  );
  // The last question is not left up to be answered twice.
  const stage = value?.turn === turn ? value.stage : undefined;
  const restart = (
    <button type="button" class="button" onClick={() => set(fresh())}>
      Start again
    </button>
  );
  return (
    <Frame title="A new battle" ways={restart}>
      <Problem text={error?.message} />
      {error && !stage && sitting.answers.length > 0 && (
        <button type="button" onClick={() => set(takenBack(sitting))}>
          Back
        </button>
      )}
      {stage && <Sequence key={turn} ruleset={ruleset} stage={stage} sitting={sitting} set={set} />}
    </Frame>
  );
}
