import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Problem } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { preferences, recall, remember } from "../common/memory";
import { useAnswer } from "../common/useAnswer";
import type { BaseArm, House, PackMeasure, PackRequest, Paper } from "../wire";
import { fileName, printPack } from "./packApi";

const ARMS: [BaseArm, string][] = [
  ["foot", "Foot"],
  ["skirmishers", "Skirmishers"],
  ["horse", "Horse"],
  ["guns", "Guns"],
  ["wagons", "Wagons"],
  ["leaders", "Leaders"],
];
const WAYS = ["width", "depth"] as const;
/** A tab that is opened just as the dialog closes must still find its pack. */
const LINGER = 60_000;

/** A club's ways, kept from one pack to the next. Sizes are as typed, by `foot width` and so on. */
type Habits = { paper: Paper; measure: PackMeasure; sizes: Record<string, string> };

const usual = (): Habits => ({
  paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
  measure: preferences.yardstick.value === "centimetres" ? "cm" : "inches",
  sizes: {},
  ...recall<Partial<Habits>>("pack"),
});

function sizesOf({ sizes }: Habits): Pick<PackRequest, "bases" | "label_depth"> {
  const bases = ARMS.flatMap(([arm]) => {
    const [width, depth] = WAYS.map((way) => sizes[`${arm} ${way}`]);
    return width && depth ? [[arm, { width: Number(width), depth: Number(depth) }]] : [];
  });
  return { bases: Object.fromEntries(bases), label_depth: sizes.label ? Number(sizes.label) : undefined };
}

type SizesProps = { sizes: Habits["sizes"]; set: (sizes: Habits["sizes"]) => void };

function Sizes({ sizes, set }: SizesProps): JSX.Element {
  const [open] = useState(Object.values(sizes).some(Boolean));
  const field = (key: string, label: string, placeholder: string): JSX.Element => (
    <input
      type="number"
      min={5}
      max={180}
      step="any"
      aria-label={label}
      placeholder={placeholder}
      value={sizes[key] ?? ""}
      onInput={({ currentTarget }) => set({ ...sizes, [key]: currentTarget.value })}
    />
  );
  const halves = ARMS.filter(([arm]) => !sizes[`${arm} width`] !== !sizes[`${arm} depth`]);
  return (
    <details class="bases" open={open}>
      <summary>Your own base sizes</summary>
      <p class="faint">In millimetres. An arm that you leave empty is based as the rules say.</p>
      {ARMS.map(([arm, name]) => (
        <div key={arm} class="field-row">
          {name}
          <span>
            {field(`${arm} width`, `${name}: width`, "width")} ×{" "}
            {field(`${arm} depth`, `${name}: depth`, "depth")}
          </span>
        </div>
      ))}
      <div class="field-row">
        Depth of a label
        {field("label", "Depth of a label", "10")}
      </div>
      {halves.length > 0 && (
        <p class="over">Give both width and depth for {halves.map(([arm]) => arm).join(" and ")}.</p>
      )}
    </details>
  );
}

type Props = {
  /** A built-in id, or the text of a scenario file. */
  scenario: string;
  house?: House;
  onClose: () => void;
};

export function PackDialog({ scenario, house, onClose }: Props): JSX.Element {
  const [habits, setHabits] = useState(usual);
  const [side, setSide] = useState("");
  const [sides, setSides] = useState<string[]>([]);
  const change = (changes: Partial<Habits>): void => {
    setHabits({ ...habits, ...changes });
    remember("pack", { ...habits, ...changes });
  };
  const { paper, measure } = habits;
  const request = { scenario, house, paper, measure, side: side || undefined, ...sizesOf(habits) };
  const asked = JSON.stringify(request);
  const { value, error } = useAnswer(async () => ({ asked, pack: await printPack(request) }), [asked]);
  const pack = value?.asked === asked ? value.pack : undefined;
  const address = useMemo(
    () => pack && URL.createObjectURL(new Blob([pack.html], { type: "text/html" })),
    [pack],
  );
  useEffect(() => {
    if (pack?.sides.length === 2) setSides(pack.sides);
    return () => address && setTimeout(() => URL.revokeObjectURL(address), LINGER);
  }, [address]);

  const buttons = (
    <>
      {pack && (
        <a class="button" href={address} download={fileName(pack)}>
          Download
        </a>
      )}
      <button type="button" class="primary" disabled={!pack} onClick={() => window.open(address, "_blank")}>
        Open the pack
      </button>
    </>
  );
  return (
    <Dialog title="Print the pack" class="small pack" onClose={onClose} buttons={buttons}>
      <p class="faint">
        The set-up map and a quick reference for everybody, and each side’s own briefing, roster and base
        labels. Print it on one side of the paper, at 100%.
      </p>
      <div class="fields">
        <label class="field-row">
          Paper
          <select
            value={paper}
            onChange={({ currentTarget }) => change({ paper: currentTarget.value as Paper })}
          >
            <option value="a4">A4</option>
            <option value="letter">Letter</option>
          </select>
        </label>
        <label class="field-row">
          Measure in
          <select
            value={measure}
            onChange={({ currentTarget }) => change({ measure: currentTarget.value as PackMeasure })}
          >
            <option value="inches">inches</option>
            <option value="cm">centimetres</option>
          </select>
        </label>
        <label class="field-row">
          Pages for
          <select value={side} onChange={({ currentTarget }) => setSide(currentTarget.value)}>
            <option value="">both sides</option>
            {sides.map((name) => (
              <option key={name} value={name}>
                {name} only
              </option>
            ))}
          </select>
        </label>
      </div>
      <Sizes sizes={habits.sizes} set={(sizes) => change({ sizes })} />
      <Problem text={pack ? undefined : error?.message} />
    </Dialog>
  );
}
