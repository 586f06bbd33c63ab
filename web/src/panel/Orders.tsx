import type { ComponentChildren, JSX } from "preact";
import { RuleChip, Said } from "../common/Book";
import { count } from "../common/words";
import { useTable } from "../table/context";
import type { Choice, UnitCard } from "../wire";

function Order({ choice, children }: { choice: Choice; children?: ComponentChildren }): JSX.Element {
  const { hand } = useTable();
  const name = children ? choice.label : undefined;
  return (
    <button
      type="button"
      class="order"
      aria-label={name}
      title={name}
      onClick={() => hand.order(choice, matchMedia("(hover: hover)").matches)}
      onMouseEnter={() => hand.weigh(choice)}
      onMouseLeave={() => hand.weigh(undefined)}
      onFocus={() => hand.weigh(choice)}
      onBlur={() => hand.weigh(undefined)}
    >
      {children ?? <Said text={choice.label} />}
    </button>
  );
}

/** A unit's orders. Those that differ only in their target share a row, and go by the targets' numbers. */
export function Orders({ choices }: { choices: Choice[] }): JSX.Element {
  const { hand } = useTable();
  const barred = choices.filter((choice) => choice.refusal);
  const rows = new Map<string, Choice[]>();
  const targetOf = (choice: Choice) => hand.cards.value.get(choice.target ?? -1);
  for (const choice of choices.filter((one) => !one.refusal)) {
    const target = targetOf(choice);
    const verb =
      target?.number && choice.label.endsWith(target.name) ? choice.label.slice(0, -target.name.length) : "";
    rows.set(verb, [...(rows.get(verb) ?? []), choice]);
  }
  return (
    <>
      {[...rows].map(([verb, row]) => {
        const numbered = verb !== "" && row.length > 1;
        return (
          <div key={verb} class={numbered ? "actions targets" : "actions"}>
            {numbered && <span>{verb}</span>}
            {row.map((choice) => (
              <Order key={`${choice.label} ${choice.target}`} choice={choice}>
                {numbered ? targetOf(choice)?.number : undefined}
              </Order>
            ))}
          </div>
        );
      })}
      {barred.length > 0 && !hand.plan.value && (
        <details class="barred" open={barred.length === 1}>
          <summary>{count(barred.length, "order")} it cannot be given now</summary>
          {barred.map(({ label, target, refusal }) => (
            <p key={`${label} ${target}`}>
              <button type="button" disabled>
                <Said text={label} />
              </button>{" "}
              <Said text={refusal?.text ?? ""} /> <RuleChip rule={refusal?.rule ?? null} />
            </p>
          ))}
        </details>
      )}
    </>
  );
}

/** Orders with no target that several of the selected units can take, given to each in turn. */
export function GroupOrders({ cards }: { cards: UnitCard[] }): JSX.Element {
  const { game } = useTable();
  const choices = cards.flatMap(({ actions }) =>
    actions.filter((one) => one.target === null && !one.refusal),
  );
  const shared = [...new Set(choices.map(({ label }) => label))]
    .map((label) => ({ label, all: choices.filter((one) => one.label === label) }))
    .filter(({ all }) => all.length > 1);
  const give = async (all: Choice[]): Promise<void> => {
    for (const { action } of all) if (!(await game.act(action))) return;
  };
  return (
    <div class="actions">
      {shared.map(({ label, all }) => (
        <button key={label} type="button" class="order" onClick={() => give(all)}>
          <Said text={`${label} (${all.length})`} />
        </button>
      ))}
    </div>
  );
}
