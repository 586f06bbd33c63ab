import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BaseArm, PackRequest } from "../wire";

const ARMS: [BaseArm, string][] = [
  ["foot", "Foot"],
  ["skirmishers", "Skirmishers"],
  ["horse", "Horse"],
  ["guns", "Guns"],
  ["wagons", "Wagons"],
  ["leaders", "Leaders"],
];
const WAYS = ["width", "depth"] as const;

/** As typed, by `foot width` and so on. */
export type Sizes = Record<string, string>;

export function sizesOf(sizes: Sizes): Pick<PackRequest, "bases" | "label_depth"> {
  const bases = ARMS.flatMap(([arm]) => {
    const [width, depth] = WAYS.map((way) => sizes[`${arm} ${way}`]);
    return width && depth ? [[arm, { width: Number(width), depth: Number(depth) }]] : [];
  });
  return { bases: Object.fromEntries(bases), label_depth: sizes.label ? Number(sizes.label) : undefined };
}

type Props = { sizes: Sizes; set: (sizes: Sizes) => void };

/** The club's own sizes of bases and labels. */
export function Bases({ sizes, set }: Props): JSX.Element {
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
