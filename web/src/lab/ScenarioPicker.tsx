import type { JSX } from "preact";
import { api } from "../api";
import { useAnswer } from "../common/useAnswer";

/** A built-in id, or a file's text; and what to call it. */
export type Subject = { scenario: string; name: string };

type Props = {
  label: string;
  chosen: Subject | undefined;
  choose: (subject: Subject) => void;
  /** Offers only this rule set's. */
  ruleset?: string;
};

export function ScenarioPicker({ label, chosen, choose, ruleset }: Props): JSX.Element {
  const [rulesets = [], cards = []] =
    useAnswer(() => Promise.all([api.rulesets(), api.scenarios()]), []).value ?? [];
  const builtIn = cards.some(({ id }) => id === chosen?.scenario);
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
      {rulesets
        .filter(({ id }) => !ruleset || id === ruleset)
        .map((about) => (
          <optgroup key={about.id} label={about.title}>
            {cards
              .filter(({ scenario }) => scenario.ruleset === about.id)
              .map(({ id, scenario }) => (
                <option key={id} value={id} selected={id === chosen?.scenario}>
                  {scenario.title}
                </option>
              ))}
          </optgroup>
        ))}
    </select>
  );
}
