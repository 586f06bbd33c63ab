import type { JSX } from "preact";
import { Prose } from "../common/bits";
import type { Setting } from "../wire";

/** Where a scenario comes from, and what in it is unconfirmed. */
export function Provenance({ setting: { scenario } }: { setting: Setting }): JSX.Element {
  return (
    <details class="provenance">
      <summary>Notes and sources</summary>
      {scenario.notes && <Prose text={scenario.notes} />}
      <ul>
        {scenario.sources.map((source) => (
          <li key={source}>{source}</li>
        ))}
      </ul>
    </details>
  );
}
