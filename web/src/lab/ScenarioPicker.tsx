import type { JSX } from "preact";
import { useShelves } from "../common/shelves";
import type { Subject } from "./trials";

type Props = {
  label: string;
  chosen: Subject | undefined;
  choose: (subject: Subject) => void;
  /** Offers only this rule set's. */
  ruleset?: string;
};

export function ScenarioPicker({ label, chosen, choose, ruleset }: Props): JSX.Element {
  const shelves = useShelves().value?.filter(({ about }) => !ruleset || about.id === ruleset) ?? [];
  const builtIn = shelves.some(({ battles }) => battles.some(({ id }) => id === chosen?.scenario));
  return (
    <select
      aria-label={label}
      onChange={({ currentTarget: { value } }) => value && choose({ scenario: value, name: value })}
    >
      {!builtIn && (
        <option value="" selected>
          {chosen?.name ?? "Choose one…"}
        </option>
      )}
      {shelves.map(({ about, battles }) => (
        <optgroup key={about.id} label={about.title}>
          {battles.map(({ id, scenario }) => (
            <option key={id} value={id} selected={id === chosen?.scenario}>
              {scenario.title}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
