import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Cite, Said } from "../common/Book";
import { Swatch } from "../common/bits";
import { ABSENCES, coatOf, SIDES } from "../common/words";
import { Company } from "../friends/Company";
import { Tallies, Victory } from "../panel/Fortunes";
import { Badges } from "../panel/Selected";
import { Pips, Tracks } from "../panel/Tracks";
import type { Badge, CommandId, Side, UnitCard, UnitId } from "../wire";
import { useClerk } from "./Clerk";
import { Tag } from "./Named";
import { Overrule } from "./Overrule";

type RowProps = { card: UnitCard; markers: Badge[]; overrule: (unit: UnitId) => void };

function Row({ card, markers, overrule }: RowProps): JSX.Element {
  const { unit, name, presence, strength, full_strength, summary, facts, tracks } = card;
  const clerk = useClerk();
  const awaited = clerk.prompt.value.units.includes(unit);
  const gone = presence === "lost" || presence === "departed";
  return (
    <details class={`roster-row ${presence} ${awaited ? "awaited-now" : ""}`} aria-label={name}>
      <summary>
        <Tag unit={unit} />
        <span class="name">
          {name} <em class="faint">{presence === "hidden" ? "hidden" : ABSENCES[presence]}</em>
        </span>
        <Pips label="strength" value={strength} limit={full_strength} />
        {!gone && markers.length > 0 && (
          <span class="markers">
            <Badges token={{ badges: markers }} />
          </span>
        )}
      </summary>
      <p>
        <Said text={summary} />
      </p>
      <p class="faint">
        {facts.map(({ label, value, rule }, nth) => (
          <Cite key={nth} rule={rule} class="fact">
            {label} <Said text={value} />
          </Cite>
        ))}
      </p>
      <Tracks tracks={tracks} />
      {clerk.umpiring && (
        <button type="button" onClick={() => overrule(unit)}>
          Overrule…
        </button>
      )}
    </details>
  );
}

type ArmyProps = {
  side: Side;
  title?: string;
  has: (command: CommandId) => boolean;
  overrule: (unit: UnitId) => void;
};

function Army({ side, title: given, has, overrule }: ArmyProps): JSX.Element | null {
  const { scenario, desk } = useClerk();
  const { view, labels } = desk.value;
  const rows = view.units.map((card, nth) => ({ card, markers: labels[nth]?.markers ?? [] }));
  const commands = scenario.commands
    .map((command, id) => ({
      ...command,
      rows: rows
        .filter(({ card }) => card.command === id && has(id))
        .toSorted((a, b) => (a.card.number ?? 0) - (b.card.number ?? 0)),
    }))
    .filter((command) => command.side === side && command.rows.length);
  const title = given ?? scenario.sides[side].name;
  if (!commands.length) return null;
  return (
    <section class={coatOf(scenario, side)} aria-label={title}>
      <h2>
        <Swatch scenario={scenario} side={side} />
        {title}
      </h2>
      {commands.map(({ name, rows: own }) => (
        <div key={name}>
          <h3>{name}</h3>
          {own.map((row) => (
            <Row key={row.card.unit} {...row} overrule={overrule} />
          ))}
        </div>
      ))}
    </section>
  );
}

/** Every record of both armies. A player's own come first. */
export function Rosters(): JSX.Element {
  const { scenario, desk, holder, party } = useClerk();
  const own = desk.value.seats[Number(holder)];
  const isOwn = (command: CommandId): boolean =>
    scenario.commands[command]?.side === own?.side && (own?.commands?.includes(command) ?? true);
  const [overruled, overrule] = useState<UnitId | null>(null);
  return (
    <aside class="rosters" aria-label="Rosters">
      {own && <Army side={own.side} title="Your troops" has={isOwn} overrule={overrule} />}
      {party.gathered.value && <Company party={party} />}
      <Victory scenario={scenario} view={desk.value.view} />
      <div class="both">
        {(own?.side ? SIDES.toReversed() : SIDES).map((side) => (
          <Army key={side} side={side} has={(command) => !isOwn(command)} overrule={overrule} />
        ))}
      </div>
      <Tallies scenario={scenario} view={desk.value.view} />
      {overruled !== null && <Overrule unit={overruled} onClose={() => overrule(null)} />}
    </aside>
  );
}
