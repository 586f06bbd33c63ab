import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../common/bits";
import { useShelves } from "../common/shelves";
import { useErrand } from "../common/useErrand";
import type { HouseFile } from "../study/HousePicker";
import { playTest } from "./api";
import { ScenarioPicker } from "./ScenarioPicker";
import type { Subject } from "./trials";

/** From a set of house rules to a study of what they change. */
export function Weigh({ ruleset, house }: { ruleset: string; house: HouseFile }): JSX.Element {
  const first = useShelves().value?.find(({ about }) => about.id === ruleset)?.battles[0];
  const [picked, pick] = useState<Subject>();
  const { run, problem } = useErrand();
  const chosen = picked ?? (first && { scenario: first.id, name: first.scenario.title });
  const compare = (subject: Subject): void =>
    run(() =>
      playTest({ ...subject, house }, { scenario: subject.scenario, variant: { house: house.text } }),
    );
  return (
    <div class="actions weigh">
      <button type="button" disabled={!chosen} onClick={() => chosen && compare(chosen)}>
        Compare with Linstock's numbers
      </button>
      at
      <ScenarioPicker label="Scenario to compare at" chosen={chosen} choose={pick} ruleset={ruleset} />
      <Problem text={problem} />
    </div>
  );
}
