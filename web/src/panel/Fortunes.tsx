import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Cite, Remarks, Said } from "../common/Book";
import { Swatch } from "../common/bits";
import { coatOf, SIDES } from "../common/words";
import { useTable } from "../table/context";
import type { Meter } from "../wire";

/** The scores and the headline, opening to all the terms. */
export function Victory(): JSX.Element {
  const { game, playback } = useTable();
  const { scenario } = game;
  const { scores, remarks } = playback.view.value.standing;
  return (
    <details class="victory">
      <summary aria-label="How victory stands">
        <span class="scores">
          {SIDES.map((side) => (
            <span key={side}>
              <Swatch scenario={scenario} side={side} />
              {scenario.sides[side].name} <b>{Number(scores[side].toFixed(1))}</b>
            </span>
          ))}
        </span>
        <span class="headline">
          <Said
            text={
              playback.replaying.value ? "The latest score, not that of the replay" : (remarks[0]?.text ?? "")
            }
          />
        </span>
      </summary>
      <Remarks remarks={remarks} />
    </details>
  );
}

/** With more than this in a group, only those that have begun to fill are listed unless all are asked for. */
const MOST_METERS = 6;

function Meters({ title, meters }: { title: string; meters: Meter[] }): JSX.Element {
  const { scenario } = useTable().game;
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
export function Tallies(): JSX.Element {
  const { meters, conditions } = useTable().playback.view.value;
  return (
    <>
      {conditions.length > 0 && (
        <section>
          <Remarks remarks={conditions} />
        </section>
      )}
      {[...new Set(meters.map(({ group }) => group))].map((group) => (
        <Meters key={group} title={group} meters={meters.filter((meter) => meter.group === group)} />
      ))}
    </>
  );
}
