import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../../api";
import { Switch } from "../../common/bits";
import { preferences } from "../../common/memory";
import { useAnswer } from "../../common/useAnswer";
import type { Doc } from "../../wire";
import { staff } from "../api";
import { LONGEST, put, tableOf } from "../doc";
import { tape, useEditor } from "../Editor";
import { tabled } from "../shapes";
import { stretched } from "../things";
import {
  ChoiceField,
  Faults,
  Keyed,
  LengthField,
  NumberField,
  Select,
  sideOptions,
  TextField,
} from "./fields";
import { OwnKeys, Strays, Working } from "./OwnKeys";

const SHARED = [
  ...["title", "ruleset", "turns", "table", "first", "date", "setup", "rules", "terrain", "labels"],
  ...["objectives", "sides", "summary", "briefing", "history", "notes", "sources"],
];

const TAPES = [
  { value: "inches", label: "Inches" },
  { value: "centimetres", label: "Centimetres" },
];

function Ruleset(): JSX.Element {
  const { doc, manuscript } = useEditor();
  const rulesets = useAnswer(api.rulesets, []).value ?? [];
  const convert = (id: unknown): void =>
    void manuscript.attempt(() => manuscript.rewrite((now) => staff.convert(now, `${id}`)));
  return (
    <Keyed path={["ruleset"]} help="Under other rules, the same armies are mustered afresh">
      <Select
        label="Rules"
        options={rulesets.map(({ id, title }) => ({ value: id, label: title }))}
        value={doc.ruleset}
        set={convert}
      />
    </Keyed>
  );
}

function TableSize(): JSX.Element {
  const { doc, manuscript } = useEditor();
  const [stretch, setStretch] = useState(false);
  if (doc.table === undefined) {
    return (
      <Keyed path={["table"]} help="This is a bare roster, which can be umpired but not played on the map">
        <button type="button" onClick={() => manuscript.redraw((now) => staff.deploy(tabled(now)))}>
          Lay it out on a table
        </button>
      </Keyed>
    );
  }
  const resize = (key: string) => (now: Doc, inches: unknown) =>
    stretch && typeof inches === "number" && inches >= 1 && inches <= LONGEST
      ? stretched(now, { ...tableOf(now), [key]: inches })
      : put(now, ["table", key], inches);
  const measure = (name: unknown): void => {
    preferences.yardstick.value = name === "centimetres" ? name : "inches";
  };
  return (
    <>
      <Select label="Measure in" options={TAPES} value={tape().name} set={measure} />
      <LengthField path={["table", "width"]} label="Width" write={resize("width")} />
      <LengthField path={["table", "depth"]} label="Depth" write={resize("depth")} />
      <Switch on={stretch} onChange={setStretch}>
        Stretch the map with the table
      </Switch>
      <Strays path={["table"]} known={["width", "depth"]} />
    </>
  );
}

export function BattleTab(): JSX.Element {
  const { doc, manuscript } = useEditor();
  const proof = manuscript.proof.value;
  const setup = proof?.tables.find(({ path }) => path[0] === "setup");
  const sides = sideOptions(doc);
  return (
    <>
      <section>
        <TextField path={["title"]} label="Title" required />
        <TextField path={["date"]} label="Date" />
        <Ruleset />
        <NumberField path={["turns"]} label="Turns" />
        <ChoiceField
          path={["first"]}
          label="First to move"
          options={[{ value: doc.first === "lot" ? "lot" : undefined, label: "By lot" }, ...sides]}
        />
        <Strays path={[]} known={SHARED} />
        <Faults path={["sides"]} own />
      </section>
      <section>
        <h3>The table</h3>
        <TableSize />
      </section>
      {(doc.setup !== undefined || Boolean(proof?.forms[setup?.form ?? -1]?.length)) && (
        <section data-path='["setup"]'>
          <h3>Under these rules</h3>
          <OwnKeys path={["setup"]} shared={[]} />
          <Working path={["setup"]} />
        </section>
      )}
    </>
  );
}
