import type { JSX } from "preact";
import { coatOf } from "../common/words";
import type { Army, Scenario, Side } from "../wire";
import { clamp, placed } from "./geometry";
import type { Sheet } from "./sheet";

const STAR = "M0-1l.235.676.716.015-.571.433.208.685L0 .4l-.588.409.208-.685-.571-.433.716-.015z";

type Props = {
  scenario: Pick<Scenario, "objectives"> & { sides: Record<Side, Pick<Army, "name" | "colour">> };
  holders: (Side | null)[];
  lens: Sheet;
};

/** A star for each objective, on its holder's colour and shape. */
export function Objectives({ scenario, holders, lens }: Props): JSX.Element {
  const r = clamp(lens.scale * 0.55, 8, 18);
  return (
    <g>
      {scenario.objectives.map(({ name, at }, nth) => {
        const holder = holders[nth] ?? null;
        const held = holder === null ? "held by neither side" : `held by the ${scenario.sides[holder].name}`;
        return (
          <g key={nth} class={`objective ${coatOf(scenario, holder)}`} transform={placed(lens.draw(at))}>
            <title>{`Objective: ${name}, ${held}`}</title>
            <circle class="aura" r={r * 1.55} />
            <rect x={-r} y={-r} width={2 * r} height={2 * r} rx={holder === 1 ? r * 0.25 : r} />
            <path d={STAR} transform={`scale(${r * 0.8})`} />
          </g>
        );
      })}
    </g>
  );
}
