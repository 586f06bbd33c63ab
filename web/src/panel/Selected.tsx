import type { ComponentChildren, JSX } from "preact";
import { Cite, Remarks, Said } from "../common/Book";
import { Swatch } from "../common/bits";
import { titled } from "../common/words";
import { Marker } from "../map/Plate";
import { useTable } from "../table/context";
import type { Token, UnitCard } from "../wire";
import { Odds } from "./Odds";
import { GroupOrders, Orders } from "./Orders";
import { Tracks } from "./Tracks";

export function Badges({ token }: { token: Pick<Token, "badges"> | undefined }): JSX.Element {
  return (
    <>
      {token?.badges.map((badge, nth) => (
        <Cite key={nth} rule={badge.rule} class="badge-name">
          <svg viewBox="-9 -9 18 18" aria-hidden="true">
            <Marker badge={badge} radius={8} />
          </svg>
          {badge.label}
        </Cite>
      ))}
    </>
  );
}

type CardProps = {
  card: UnitCard;
  /** Its tracks are left out, to make room. */
  brief?: boolean;
  /** What is said of it, or what it can be told. */
  children?: ComponentChildren;
};

function Card({ card, brief, children }: CardProps): JSX.Element {
  const { game, hand } = useTable();
  const token = hand.tokens.value.get(card.unit);
  return (
    <div class="unit">
      <h2>
        <Swatch scenario={game.scenario} side={card.side} />
        {titled(card)}
      </h2>
      <p class="faint">
        {game.scenario.commands[card.command]?.name} · <Said text={card.summary} />
        {token?.hidden && !/hidden/i.test(card.summary) && " · hidden from the enemy"}
        {game.state.value.delegated.some(({ command }) => command === card.command) &&
          " · led by the computer"}
      </p>
      <div class="facts">
        {card.full_strength > 0 && !card.facts.some(({ label }) => label.toLowerCase() === "strength") && (
          <span>
            Strength{" "}
            <b>
              {card.strength_unknown ? "?" : (token ?? card).strength} of {card.full_strength}
            </b>
          </span>
        )}
        {card.facts.map(({ label, value, rule }) => (
          <Cite key={label} rule={rule}>
            {label}{" "}
            <b>
              <Said text={value} />
            </b>
          </Cite>
        ))}
        <Badges token={token} />
      </div>
      {!brief && <Tracks tracks={card.tracks} />}
      {children}
    </div>
  );
}

function Group(): JSX.Element {
  const { hand } = useTable();
  const cards = hand.selection.value.flatMap((unit) => hand.cards.value.get(unit) ?? []);
  const movers = hand.movers.value.length;
  return (
    <section class="unit">
      <h2>{cards.length} selected</h2>
      <p class="faint">
        {movers
          ? `${movers} can move. Drag any one, and the rest keep their places.`
          : "None of them can move now."}
      </p>
      {hand.decision.value && <GroupOrders cards={cards} />}
      <div class="actions" hidden={hand.plan.value !== null}>
        {cards.map((card) => (
          <button
            key={card.unit}
            type="button"
            class="slip"
            title="Leave out"
            onClick={() => hand.toggle(card.unit)}
          >
            {titled(card)} ×
          </button>
        ))}
      </div>
    </section>
  );
}

/** What the plan in hand would cost, and its odds. */
function Prospects(): JSX.Element | null {
  const preview = useTable().hand.preview.value;
  if (!preview) return null;
  return (
    <>
      {preview.remarks.length > 0 && (
        <section class="prospects">
          <Remarks remarks={preview.remarks} />
        </section>
      )}
      {preview.forecasts.map((forecast, nth) => (
        <Odds key={nth} forecast={forecast} />
      ))}
    </>
  );
}

/** The selected piece, what it is about to do, and the piece that is pointed at. */
export function Selected(): JSX.Element {
  const { hand } = useTable();
  const card = hand.selected.value;
  const several = hand.selection.value.length > 1;
  const pointed = hand.cards.value.get(hand.pointed.value ?? -1);
  const other = pointed && pointed.side !== card?.side ? pointed : undefined;
  // Odds that are asked for on the map must not be pushed out of sight.
  const weighing = Boolean(other && hand.preview.value?.forecasts.length);
  const refusals = hand.choicesAt(other?.unit ?? null, true).flatMap(({ refusal }) => refusal ?? []);
  const remarks = [...refusals, ...hand.glass.sighting.value].filter(
    (one, nth, all) => all.findLastIndex(({ text }) => text === one.text) === nth,
  );
  return (
    <>
      {several && <Group />}
      {card && !several && (
        <section aria-label="Selected">
          <Card card={card} brief={weighing}>
            {hand.decision.value && !hand.overriding.value && <Orders choices={card.actions} />}
          </Card>
        </section>
      )}
      <Prospects />
      {other && (
        <section aria-label="Pointed at">
          <Card card={other} />
          <Remarks remarks={remarks} />
        </section>
      )}
    </>
  );
}
