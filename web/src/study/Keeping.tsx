import type { JSX } from "preact";
import { api } from "../api";
import { Problem } from "../common/bits";
import { Download } from "../common/Download";
import { hosting } from "../common/host";
import { useAnswer } from "../common/useAnswer";
import { useErrand } from "../common/useErrand";
import type { HouseFile } from "./HousePicker";

type Props = { ruleset: string; house: HouseFile; set: (house: HouseFile | undefined) => void };

/** Names a set of house rules, and keeps it for other battles. */
export function Keeping({ ruleset, house, set }: Props): JSX.Element {
  const sets = useAnswer(api.houseSets, [house]).value ?? [];
  const { run, problem } = useErrand();
  const namesake = sets.find((one) => one.ruleset === ruleset && one.name === house.name);
  const saved = namesake?.text === house.text;
  const save = (): void => run(() => api.keepHouseSet({ ruleset, ...house }).then(set));
  // The rules stay in hand, so that a slip can be saved again.
  const discard = (): void =>
    run(() => api.discardHouseSet(ruleset, house.name).then(() => set({ ...house })));
  return (
    <>
      <input
        type="text"
        aria-label="Their name"
        value={house.name}
        onInput={({ currentTarget }) => set({ ...house, name: currentTarget.value })}
      />
      {hosting.value && (
        <button type="button" disabled={saved} onClick={save}>
          {saved ? "Saved" : namesake ? "Save the changes" : "Save"}
        </button>
      )}
      <Download name={house.name.replace(/\.toml$/, "")} text={house.text}>
        Download
      </Download>
      {namesake && hosting.value && (
        <button type="button" onClick={discard}>
          Delete
        </button>
      )}
      <Problem text={problem} />
    </>
  );
}
