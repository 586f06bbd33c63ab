import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Holds, Layout, Mends, OrderOfBattle } from "../wire";
import { NO_MENDS } from "./importApi";

const HOLDS: Record<Holds, string> = {
  side: "Side",
  command: "Command",
  leader: "Leader",
  name: "Unit’s name",
  men: "Men",
  guns: "Guns",
  type: "Type",
  quality: "Quality",
  nation: "Nation",
  weapon: "Weapon",
  pounds: "Weight of shot",
  nothing: "Not read",
};

const TEXT_LAYOUTS: Partial<Record<Layout, string>> = {
  list: "A list",
  commas: "A table, with commas",
  semicolons: "A table, with semicolons",
  tabs: "A table, with tabs",
  bars: "A table, with bars",
  spaces: "A table, with spaces",
};
const SHEET_LAYOUTS: Partial<Record<Layout, string>> = { list: "A list", workbook: "A table" };

type Props = { order: OrderOfBattle; mends: Mends; onChange: (mends: Mends) => void };

/** The sheet, the layout and each column, as they were guessed and to be put right. */
export function Guesses({ order, mends, onChange }: Props): JSX.Element {
  const [open, setOpen] = useState(order.warnings.some(({ concern }) => concern === "doubt"));
  const hold = (letter: string, holds: Holds): void => {
    const several = holds === "command" || holds === "name" || holds === "nothing";
    const others = mends.columns.filter(
      (told) => told.letter !== letter && (several || told.holds !== holds),
    );
    onChange({ ...mends, columns: [...others, { letter, holds }] });
  };
  // Mended lines and columns belong to one sheet, read one way.
  return (
    <>
      {order.sheets.length > 1 && (
        <Choice
          label="Sheet"
          value={mends.sheet ?? order.sheet ?? ""}
          choices={order.sheets.map((sheet) => [sheet, sheet])}
          onChange={(sheet) => onChange({ ...NO_MENDS, sheet })}
        />
      )}
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <h3>Layout and columns</h3>
        </summary>
        <Choice
          label="Read as"
          value={mends.layout ?? order.layout}
          choices={Object.entries(order.sheet === null ? TEXT_LAYOUTS : SHEET_LAYOUTS)}
          onChange={(layout) => onChange({ ...NO_MENDS, sheet: mends.sheet, layout: layout as Layout })}
        />
        {order.columns
          .filter(({ heading, example }) => heading || example)
          .map(({ letter, heading, example, holds }) => (
            <Choice
              key={letter}
              label={`${letter}: ${heading || example}`}
              value={mends.columns.find((told) => told.letter === letter)?.holds ?? holds}
              choices={Object.entries(HOLDS)}
              onChange={(chosen) => hold(letter, chosen as Holds)}
            />
          ))}
      </details>
    </>
  );
}

type ChoiceProps = {
  label: string;
  value: string;
  choices: [string, string][];
  onChange: (value: string) => void;
};

function Choice({ label, value, choices, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="field-row">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([own, words]) => (
          <option key={own} value={own}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
