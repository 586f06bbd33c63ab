import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Cite, Remarks, Said } from "../common/Book";
import { Swatch } from "../common/bits";
import { coatOf, SIDES } from "../common/words";
import type { Meter, Scenario, View } from "../wire";

type Props = { scenario: Scenario; view: View };

/** The scores and the headline, opening to all the terms. */
export function Victory({ scenario, view }: Props): JSX.Element {
  const { scores, remarks } = view.standing;
  return (
    <details class="victory">
      <summary>
        <span class="unseen">How victory stands: </span>
        <span class="scores">
          {SIDES.map((side) => (
            <span key={side}>
              <Swatch scenario={scenario} side={side} />
              {scenario.sides[side].name} <b>{Number(scores[side].toFixed(1))}</b>
            </span>
          ))}
        </span>
        <span class="headline">
          <Said text={remarks[0]?.text ?? ""} />
          {view.units.some((card) => card.strength_unknown) && ", as far as you can tell"}
        </span>
      </summary>
      <Remarks remarks={remarks} />
    </details>
  );
}

/** With more than this in a group, only those that have begun to fill are listed unless all are asked for. */
const MOST_METERS = 6;

function Meters({
  scenario,
  title,
  meters,
}: {
  scenario: Scenario;
  title: string;
  meters: Meter[];
}): JSX.Element {
  const [all, setAll] = useState(false);
  // In a phone's drawer they would push the dispatches out of sight.
  const [roomy] = useState(() => innerWidth >= 860);
  const shown = meters.filter(({ value }) => all || value > 0 || meters.length <= MOST_METERS);
  return (
    <details class="meters fold" open={roomy}>
      <summary>
        <h3>{title}</h3>
      </summary>
      {shown.map(({ label, side, value, limit, note, rule }, nth) => (
        <Cite key={nth} rule={rule} class={`meter ${coatOf(scenario, side)}`}>
          <span>
            <Swatch scenario={scenario} side={side} />
            {label} {note && <em>{note}</em>}
          </span>
          <span class="reading">
            {Math.min(value, limit)} of {limit}
          </span>
          <span class="gauge">
            <i style={{ width: `${Math.min(value / Math.max(limit, 1), 1) * 100}%` }} />
          </span>
        </Cite>
      ))}
      {(all || shown.length < meters.length) && (
        <button type="button" class="link" onClick={() => setAll(!all)}>
          {all ? "Hide those at 0" : `Show the ${meters.length - shown.length} at 0`}
        </button>
      )}
    </details>
  );
}

/** Conditions and meters: whatever the rule set keeps track of beside the map. */
export function Tallies({ scenario, view: { meters, conditions } }: Props): JSX.Element {
  return (
    <>
      {conditions.length > 0 && (
        <section>
          <Remarks remarks={conditions} />
        </section>
      )}
      {[...new Set(meters.map(({ group }) => group))].map((group) => (
        <Meters
          key={group}
          scenario={scenario}
          title={group}
          meters={meters.filter((meter) => meter.group === group)}
        />
      ))}
    </>
  );
}
