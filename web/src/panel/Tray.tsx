import type { JSX } from "preact";
import { titled } from "../common/words";
import { useTable } from "../table/context";

/** Units that are wanted now but are not on the table, to be selected here instead. */
export function Tray(): JSX.Element | null {
  const { hand } = useTable();
  const wanted = hand.decision.value?.form ? [] : (hand.decision.value?.units ?? []);
  const cards = wanted.flatMap((unit) =>
    hand.tokens.value.has(unit) ? [] : (hand.cards.value.get(unit) ?? []),
  );
  if (!cards.length) return null;
  return (
    <section aria-label="Off the table">
      <h3>Waiting to come on</h3>
      <div class="actions">
        {cards.map((card) => (
          <button
            key={card.unit}
            type="button"
            class="order"
            aria-pressed={hand.selection.value.includes(card.unit)}
            onClick={() => hand.select([card.unit])}
          >
            {titled(card)}
          </button>
        ))}
      </div>
    </section>
  );
}
