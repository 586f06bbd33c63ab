import type { JSX } from "preact";
import { GENERALS } from "./words";

/** The computer generals, as choices within a `select`. */
export function Generals(): JSX.Element {
  return (
    <optgroup label="Computer generals">
      {Object.entries(GENERALS).map(([general, words]) => (
        <option key={general} value={general}>
          {words}
        </option>
      ))}
    </optgroup>
  );
}
