import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, failure } from "../api";
import { Problem } from "../common/bits";
import { useAnswer } from "../common/useAnswer";
import type { HouseFile } from "../study/HousePicker";
import { playTest } from "./api";
import { ScenarioPicker, type Subject } from "./ScenarioPicker";

/** From a set of house rules to a study of what they change. */
export function Weigh({ ruleset, house }: { ruleset: string; house: HouseFile }): JSX.Element {
  const cards = useAnswer(api.scenarios, []).value?.filter(({ scenario }) => scenario.ruleset === ruleset);
  const [picked, pick] = useState<Subject>();
  const [problem, setProblem] = useState<string>();
  const [first] = cards ?? [];
  const chosen = picked ?? (first && { scenario: first.id, name: first.scenario.title });
  const compare = (scenario: string): Promise<void> =>
    playTest({ scenario, variant: { house: house.text } }).catch((thrown) =>
      setProblem(failure(thrown).message),
    );
  return (
    <div class="actions weigh">
      <button type="button" disabled={!chosen} onClick={() => chosen && compare(chosen.scenario)}>
        Compare with Linstock's numbers
      </button>
      at
      <ScenarioPicker label="Scenario to compare at" chosen={chosen} choose={pick} ruleset={ruleset} />
      <Problem text={problem} />
    </div>
  );
}
