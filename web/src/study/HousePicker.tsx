import type { JSX } from "preact";
import { api } from "../api";
import { FileButton } from "../common/bits";
import { useAnswer } from "../common/useAnswer";

export type HouseFile = { name: string; text: string };

type Props = {
  ruleset: string;
  chosen: HouseFile | undefined;
  choose: (house: HouseFile | undefined) => void;
};

/** A choice of the named sets of house rules, or a file. */
export function HousePicker({ ruleset, chosen, choose }: Props): JSX.Element {
  const kept = useAnswer(api.houseSets, [chosen]).value?.filter((set) => set.ruleset === ruleset) ?? [];
  const isChosen = (one: HouseFile): boolean => one.name === chosen?.name && one.text === chosen.text;
  const sets = [...kept, ...(chosen && !kept.some(isChosen) ? [chosen] : [])];
  return (
    <div class="actions house-picker">
      <select
        aria-label="House rules"
        onChange={({ currentTarget }) => choose(sets[currentTarget.selectedIndex - 1])}
      >
        <option selected={!chosen}>Linstock's numbers</option>
        {sets.map((set, nth) => (
          <option key={nth} selected={isChosen(set)}>
            {set.name}
          </option>
        ))}
      </select>
      <FileButton
        accept=".toml"
        onFile={async (file) => choose({ name: file.name, text: await file.text() })}
      >
        Use a house-rule file
      </FileButton>
    </div>
  );
}
