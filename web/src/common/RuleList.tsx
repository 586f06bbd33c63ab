import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Origin, RuleView } from "../wire";
import { OriginChip, RuleText, useBook } from "./Book";
import { count, ORIGINS } from "./words";

/** Every rule in force, to be searched and sifted by origin. `editor` gives a way to change its numbers. */
export function RuleList({ editor }: { editor?: (rule: RuleView) => JSX.Element }): JSX.Element {
  const { rules, about } = useBook().setting;
  const [search, setSearch] = useState("");
  const [origin, setOrigin] = useState<Origin | null>(null);
  const words = search.toLowerCase().split(/\s+/);
  const matching = rules.filter((rule) => {
    const text = `${rule.title} ${rule.text} ${rule.id} ${rule.section ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  // A rule does not leave the list for having just become the user's own.
  const sifted = useMemo(
    () => new Set(matching.filter((rule) => !origin || rule.origin === origin).map(({ id }) => id)),
    [search, origin, origin === "user" && rules],
  );
  const found = rules.filter(({ id }) => sifted.has(id));
  return (
    <>
      <div class="sieve">
        <input
          type="search"
          data-first
          aria-label="Search the rules"
          placeholder="Search the rules"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        {(Object.keys(ORIGINS) as Origin[]).map((one) => (
          <button
            key={one}
            type="button"
            aria-pressed={origin === one}
            onClick={() => setOrigin(origin === one ? null : one)}
          >
            {ORIGINS[one].name}{" "}
            <span class="faint">{matching.filter((rule) => rule.origin === one).length}</span>
          </button>
        ))}
      </div>
      <p class="faint" role="status">
        {count(found.length, "rule")}. {origin ? ORIGINS[origin].meaning : about.credit}
      </p>
      {found.map((rule) => (
        <article key={rule.id} class="rule" aria-label={rule.title}>
          <h4>
            {rule.title} <OriginChip origin={rule.origin} />
          </h4>
          <RuleText rule={rule}>{editor?.(rule)}</RuleText>
        </article>
      ))}
    </>
  );
}
