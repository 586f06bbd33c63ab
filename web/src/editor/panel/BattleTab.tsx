import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../../api";
import { amount, length } from "../../common/measure";
import { preferences } from "../../common/memory";
import { useAnswer } from "../../common/useAnswer";
import { capital } from "../../common/words";
import { staff } from "../api";
import { LONGEST, tableOf, tidy } from "../doc";
import { tape, useEditor } from "../Editor";
import { tabled } from "../shapes";
import { type Anchor, mapping, resized } from "../things";
import { readNumber } from "../typing";
import { Faults } from "./faults";
import { Box, ChoiceField, Keyed, NumberField, Select, sideOptions, TextField } from "./fields";
import { OwnKeys, Strays, Working } from "./OwnKeys";

const SHARED = [
  ...["title", "ruleset", "turns", "table", "first", "date", "setup", "rules", "terrain", "labels"],
  ...["objectives", "sides", "summary", "briefing", "history", "outcome", "notes", "sources"],
];

const TAPES = [
  { value: "inches", label: "Inches" },
  { value: "centimetres", label: "Centimetres" },
];

const ANCHORS = [
  { value: "middle", label: "Keep the map's middle" },
  { value: "corner", label: "Keep its bottom left" },
  { value: "edges", label: "Stretch the map" },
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
  const [anchor, setAnchor] = useState<Anchor>("middle");
  if (doc.table === undefined) {
    return (
      <Keyed path={["table"]} help="This is a bare roster, which can be umpired but not played on the map">
        <button
          type="button"
          onClick={() => manuscript.redraw((now) => staff.deploy({ ...now, doc: tabled(now.doc) }))}
        >
          Lay it out on a table
        </button>
      </Keyed>
    );
  }
  const unit = tape();
  const resize = (key: "width" | "depth", text: string): void => {
    const typed = readNumber(text);
    const inches = typeof typed === "number" ? tidy(typed / unit.perInch) : 0;
    if (inches < 1 || inches > LONGEST) {
      manuscript.notice.value = `A table's ${key} must be from ${length(1, unit)} to ${length(LONGEST, unit)}.`;
      return;
    }
    const to = { ...tableOf(doc), [key]: inches };
    const { picture } = manuscript.history.now.value;
    manuscript.notice.value = undefined;
    manuscript.change({
      doc: resized(doc, to, anchor),
      picture: picture && { ...picture, at: mapping(tableOf(doc), to, anchor)(picture.at) },
    });
  };
  const measure = (name: unknown): void => {
    preferences.yardstick.value = name === "centimetres" ? name : "inches";
  };
  return (
    <>
      <Select label="Measure in" options={TAPES} value={unit.name} set={measure} />
      {(["width", "depth"] as const).map((key) => (
        <Box
          key={key}
          numeric
          path={["table", key]}
          label={`${capital(key)}, ${unit.name}`}
          text={`${amount(tableOf(doc)[key], unit)}`}
          commit={(text) => resize(key, text)}
        />
      ))}
      <Select label="As it changes" options={ANCHORS} value={anchor} set={(to) => setAnchor(to as Anchor)} />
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
      {(doc.setup !== undefined || Boolean(proof?.forms[setup?.form ?? -1]?.length)) && (
        <section data-path='["setup"]'>
          <h3>Under these rules</h3>
          <OwnKeys path={["setup"]} shared={[]} />
          <Working path={["setup"]} />
        </section>
      )}
      <section>
        <h3>The table</h3>
        <TableSize />
      </section>
    </>
  );
}
