import { createPortal, type JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import { FileButton } from "../common/bits";
import { useAnswer } from "../common/useAnswer";
import { HouseDialog } from "./HouseDialog";

export type HouseFile = { name: string; text: string };

type Props = {
  ruleset: string;
  chosen: HouseFile | undefined;
  choose: (house: HouseFile | undefined) => void;
  /** For a page that has the numbers open already. */
  bare?: boolean;
};

/** House rules: a named set, a file, or numbers that are changed on the spot. */
export function HousePicker({ ruleset, chosen, choose, bare }: Props): JSX.Element {
  const [amending, setAmending] = useState(false);
  const kept = useAnswer(api.houseSets, [chosen]).value?.filter((set) => set.ruleset === ruleset) ?? [];
  const isChosen = (one: HouseFile): boolean => one.name === chosen?.name && one.text === chosen.text;
  const sets = [...kept, ...(chosen && !kept.some(isChosen) ? [chosen] : [])];
  return (
    <div class={bare ? "actions house-picker" : "actions house-picker whole"}>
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
      {!bare && (
        <button type="button" onClick={() => setAmending(true)}>
          Change a number…
        </button>
      )}
      <FileButton
        accept=".toml"
        onFile={async (file) => choose({ name: file.name, text: await file.text() })}
      >
        Use a house-rule file
      </FileButton>
      {/* Within a page's form, Enter in one of its boxes would begin the game. */}
      {amending &&
        createPortal(
          <HouseDialog ruleset={ruleset} house={chosen} set={choose} onClose={() => setAmending(false)} />,
          document.body,
        )}
    </div>
  );
}
