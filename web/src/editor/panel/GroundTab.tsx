import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { amount } from "../../common/measure";
import { Typed } from "../../common/Typed";
import { capital } from "../../common/words";
import { kindWords } from "../../map/ground";
import type { Density } from "../../wire";
import { staff } from "../api";
import { entries, keyOf, type Path, put, samePath, textAt } from "../doc";
import { tape, useEditor } from "../Editor";
import { isKind, KINDS } from "../kinds";
import { shapeOf, unboxed } from "../shapes";
import { Disposal, Entry } from "./Entry";
import { Faults } from "./faults";
import { ChoiceField, LengthField, NumberField, PlaceField, Select, TextField } from "./fields";
import { Strays } from "./OwnKeys";
import { Palette } from "./Palette";
import { Tracing } from "./Tracing";

const DENSITIES = [
  { value: "open", label: "Open" },
  { value: "mixed", label: "Mixed" },
  { value: "close", label: "Close" },
];

function FeatureLeaf({ path }: { path: Path }): JSX.Element {
  const editor = useEditor();
  const { doc, manuscript } = editor;
  const kind = textAt(doc, [...path, "kind"]);
  const { figure, width } = isKind(kind) ? KINDS[kind] : { figure: undefined, width: 0 };
  const alike = (manuscript.proof.value?.kinds ?? []).filter(
    (other) => !figure || KINDS[other].figure === figure,
  );
  const box = shapeOf(doc, path)?.box;
  const own = box ? ["at", "size", "facing"] : figure === "crossing" ? ["at"] : ["points"];
  return (
    <>
      <TextField path={[...path, "name"]} label="Name" usual="none on the map" />
      <ChoiceField
        path={[...path, "kind"]}
        label="Kind"
        options={alike.map((value) => ({ value, label: capital(kindWords(value)) }))}
      />
      {width > 0 && (
        <LengthField path={[...path, "width"]} label="Width" usual={`${amount(width, tape())}`} />
      )}
      {own.includes("at") && <PlaceField path={[...path, "at"]} />}
      {box && (
        <>
          {["Width", "Depth"].map((label, nth) => (
            <LengthField
              key={label}
              path={[...path, "size", nth]}
              label={label}
              write={(now, to) => (typeof to === "number" ? put(now, [...path, "size", nth], to) : now)}
            />
          ))}
          <Faults path={[...path, "size"]} own />
          <NumberField path={[...path, "facing"]} label="Turned, degrees" usual="0" />
        </>
      )}
      {own.includes("points") && <Faults path={[...path, "points"]} />}
      <Strays path={path} known={["kind", "name", ...own, ...(width ? ["width"] : [])]} />
      <Disposal path={path}>
        {box && (
          <button type="button" onClick={() => editor.edit(unboxed(doc, path))}>
            Free its corners
          </button>
        )}
      </Disposal>
    </>
  );
}

function LabelLeaf({ path }: { path: Path }): JSX.Element {
  return (
    <>
      <TextField path={[...path, "text"]} label="Words" required />
      <PlaceField path={[...path, "at"]} />
      <Strays path={path} known={["text", "at"]} />
      <Disposal path={path} />
    </>
  );
}

function GroundEntry({ path }: { path: Path }): JSX.Element {
  const { doc } = useEditor();
  if (path[0] === "labels") return <Entry path={path} note="label" Leaf={LabelLeaf} />;
  const note = textAt(doc, [...path, "name"]) && kindWords(textAt(doc, [...path, "kind"]));
  return <Entry path={path} note={note} Leaf={FeatureLeaf} />;
}

const anySeed = (): number => 1 + Math.floor(Math.random() * 9999);

function Seeding(): JSX.Element {
  const { manuscript } = useEditor();
  const [seed, setSeed] = useState(anySeed);
  const [density, setDensity] = useState<Density>("mixed");
  const lay = (from: number): void => {
    setSeed(from);
    void manuscript.redraw((now) => staff.ground(now, from, density));
  };
  return (
    <>
      <Select label="Country" options={DENSITIES} value={density} set={(to) => setDensity(to as Density)} />
      <label class="field-row">
        <span>Map number</span>
        <Typed
          type="text"
          class="figure"
          inputMode="numeric"
          value={seed}
          commit={({ value }) => /^\s*\d{1,9}\s*$/.test(value) && setSeed(Number(value))}
        />
      </label>
      <p class="faint">
        The same number gives the same ground. It replaces all that is drawn; Undo brings that back.
      </p>
      <div class="actions">
        <button type="button" onClick={() => lay(seed)}>
          Lay the ground
        </button>
        <button type="button" onClick={() => lay(anySeed())}>
          Try another
        </button>
      </div>
    </>
  );
}

export function GroundTab(): JSX.Element {
  const { doc, only, listed } = useEditor();
  const all = [...entries(doc, ["terrain"]), ...entries(doc, ["labels"])];
  // What is drawn or picked on the map opens beside the palette, which is wanted again next.
  const picked = listed.value ? undefined : all.find((path) => samePath(path, only.value ?? []));
  return (
    <>
      <section aria-label="Draw">
        <h3>Draw</h3>
        <Palette />
        {picked && <GroundEntry key={keyOf(picked)} path={picked} />}
      </section>
      <details class="fold">
        <summary>
          <h3>Trace a picture of a map</h3>
        </summary>
        <Tracing />
      </details>
      <details class="fold">
        <summary>
          <h3>Ground by chance</h3>
        </summary>
        <Seeding />
      </details>
      <section aria-label="On the table" data-path='["terrain"]'>
        <h3>On the table</h3>
        <Faults path={["terrain"]} own />
        {all.map((path) => path !== picked && <GroundEntry key={keyOf(path)} path={path} />)}
        {!all.length && <p class="faint">Nothing yet. Choose a kind of ground, and draw it.</p>}
      </section>
    </>
  );
}
