import type { JSX } from "preact";
import { useBook } from "../../common/Book";
import { SIDES } from "../../common/words";
import { sideName } from "../armies";
import { entries, get, keyOf, type Path, put, textAt } from "../doc";
import { useEditor } from "../Editor";
import { decidesVictory } from "../rules";
import { Disposal, Entry } from "./Entry";
import { Faults } from "./faults";
import { ChoiceField, NumberField, PlaceField, Select, sideOptions, TextField } from "./fields";
import { Strays } from "./OwnKeys";
import { OpenRule } from "./RulesTab";

function ObjectiveLeaf({ path }: { path: Path }): JSX.Element {
  const { doc } = useEditor();
  const sides = sideOptions(doc);
  return (
    <>
      <TextField path={[...path, "name"]} label="Name" required />
      <ChoiceField path={[...path, "held-by"]} label="Held at the start by" usual="Neither" options={sides} />
      <ChoiceField path={[...path, "counts-for"]} label="Counts for" usual="Either" options={sides} />
      <NumberField path={[...path, "points"]} label="Worth" usual="the usual" />
      {doc.table !== undefined && <PlaceField path={[...path, "at"]} />}
      <Strays path={path} known={["name", "at", "held-by", "counts-for", "points"]} />
      <Disposal path={path} />
    </>
  );
}

function Terms(): JSX.Element {
  const editor = useEditor();
  const { doc } = editor;
  const ties = (side: number): Path => ["sides", side, "wins-ties"];
  const give = (winner: unknown): void =>
    editor.edit(SIDES.reduce((next, side) => put(next, ties(side), side === winner || undefined), doc));
  return (
    <section>
      <h3>Terms</h3>
      <NumberField path={["turns"]} label="It ends after turn" />
      {SIDES.map((side) => (
        <NumberField
          key={side}
          path={["sides", side, "bonus"]}
          label={`${sideName(doc, side)}: points to start with`}
          usual="0"
        />
      ))}
      <Select
        label="A tie goes to"
        options={[
          { value: undefined, label: "Neither" },
          ...SIDES.map((value) => ({ value, label: sideName(doc, value) })),
        ]}
        value={SIDES.find((side) => get(doc, ties(side)) === true)}
        set={give}
      />
      {SIDES.map((side) => (
        <Faults key={side} path={ties(side)} />
      ))}
    </section>
  );
}

export function VictoryTab(): JSX.Element {
  const { doc, pen } = useEditor();
  const rules = useBook().setting.rules.filter(decidesVictory);
  const placing = pen.tool.value?.draws === "objective";
  return (
    <>
      <section data-path='["objectives"]'>
        <h3>Objectives</h3>
        {entries(doc, ["objectives"]).map((path) => (
          <Entry
            key={keyOf(path)}
            path={path}
            note={textAt(doc, [...path, "held-by"])}
            Leaf={ObjectiveLeaf}
          />
        ))}
        <Faults path={["objectives"]} own />
        <div class="actions">
          <button
            type="button"
            aria-pressed={placing}
            onClick={() => pen.take(placing ? undefined : { draws: "objective" })}
          >
            Place an objective
          </button>
        </div>
      </section>
      <Terms />
      {rules.length > 0 && (
        <section>
          <h3>How it is won</h3>
          {rules.map((rule) => (
            <OpenRule key={rule.id} rule={rule} />
          ))}
        </section>
      )}
    </>
  );
}
