import { createPortal, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { RuleChip, useBook } from "../common/Book";
import { Switch } from "../common/bits";
import { count } from "../common/words";
import { Reference } from "../dialogs/Reference";
import { type HouseFile, HousePicker } from "../study/HousePicker";
import type { House } from "../wire";

export type Switched = Record<string, { on: boolean }>;

type Chosen = {
  /** As a request takes it. */
  house: House;
  file: HouseFile | undefined;
  setFile: (file: HouseFile | undefined) => void;
  switched: Switched;
  setSwitched: (switched: Switched) => void;
};

export function useRuleChoices(given?: HouseFile): Chosen {
  const [file, setFile] = useState(given);
  const [switched, setSwitched] = useState<Switched>({});
  const house = useMemo(() => [...(file ? [file.text] : []), switched], [file, switched]);
  return { house, file, setFile, switched, setSwitched };
}

/** The optional rules and house rules that a game is to begin with. */
export function RuleChoices({ chosen }: { chosen: Chosen }): JSX.Element {
  const { file, setFile, switched, setSwitched } = chosen;
  const { about, rules } = useBook().setting;
  const [reading, setReading] = useState(false);
  const options = rules.filter((rule) => rule.on !== null);
  const changed = rules.filter((rule) => rule.origin === "user").length;
  return (
    <>
      <h3>House rules</h3>
      <HousePicker ruleset={about.id} chosen={file} choose={setFile} />
      {file && <p class="faint">{`${file.name}: ${count(changed, "rule")} with numbers of your own.`}</p>}
      {options.length > 0 && <h3>Optional rules</h3>}
      {options.map(({ id, title, on }) => (
        <div key={id} class="option">
          <Switch
            on={switched[id]?.on ?? on === true}
            onChange={(to) => setSwitched({ ...switched, [id]: { on: to } })}
          >
            {title}
          </Switch>
          <RuleChip rule={id} />
        </div>
      ))}
      <div class="actions">
        <button type="button" onClick={() => setReading(true)}>
          Read the rules
        </button>
      </div>
      {/* Within the form, Enter in its search box would begin the game. */}
      {reading && createPortal(<Reference onClose={() => setReading(false)} />, document.body)}
    </>
  );
}
