import type { ComponentChildren, JSX } from "preact";
import { RuleChip, Said } from "../common/Book";
import { coatOf, count } from "../common/words";
import { actors, together } from "../game/together";
import { outline } from "../map/footprint";
import { placed } from "../map/geometry";
import { useTable } from "../table/context";
import type { Action, Choice, UnitCard, UnitId } from "../wire";
import { usePreviews } from "./Alternative";

/** Whether an order only changes a unit's formation. */
const reforms = ({ action }: Choice): boolean =>
  action.type === "move" && action.moves.every(({ legs }) => legs.every(({ leg }) => leg === "change"));

/** The stands as they would be after a change of formation, in small. */
function Pattern({ action, unit }: { action: Action; unit: UnitId }): JSX.Element {
  const { game } = useTable();
  const token = usePreviews([action])[0]?.ghosts.find((ghost) => ghost.token.unit === unit)?.token;
  const size = token && outline(token);
  const scale = size ? Math.min(28 / size.width, 18 / size.depth, 4.5) : 0;
  return (
    <svg
      class={`pattern ${coatOf(game.scenario, game.side.value)}`}
      viewBox="-15 -10 30 20"
      aria-hidden="true"
    >
      {token?.stands.map(([x, y], nth) => (
        <rect
          key={nth}
          x={(-token.stand.width * scale) / 2}
          y={(-token.stand.depth * scale) / 2}
          width={token.stand.width * scale}
          height={token.stand.depth * scale}
          transform={placed([x * scale, -y * scale], token.turns?.[nth])}
        />
      ))}
    </svg>
  );
}

function Order({ choice, children }: { choice: Choice; children?: ComponentChildren }): JSX.Element {
  const { hand } = useTable();
  const [unit = -1] = hand.selection.value;
  const ranked = (hand.tokens.value.get(unit)?.stands.length ?? 0) > 1;
  const name = children ? choice.label : undefined;
  return (
    <button
      type="button"
      class="order"
      aria-label={name && `${name}, number ${children}`}
      title={name}
      onClick={() => hand.order(choice, matchMedia("(hover: hover)").matches)}
      onMouseEnter={() => hand.weigh(choice)}
      onMouseLeave={() => hand.weigh(undefined)}
      onFocus={() => hand.weigh(choice)}
      onBlur={() => hand.weigh(undefined)}
    >
      {ranked && reforms(choice) && <Pattern action={choice.action} unit={unit} />}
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
  const verbOf = (choice: Choice): string => {
    const target = targetOf(choice);
    return target?.number && choice.label.endsWith(target.name)
      ? choice.label.slice(0, -target.name.length)
      : "";
  };
  const allowed = choices.filter((one) => !one.refusal);
  for (const choice of allowed) {
    const verb = allowed.some((one) => one !== choice && verbOf(one) === verbOf(choice))
      ? verbOf(choice)
      : "";
    rows.set(verb, [...(rows.get(verb) ?? []), choice]);
  }
  return (
    <>
      {[...rows].map(([verb, row]) => {
        const numbered = verb !== "";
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
    actions.filter((one) => one.target === null && !one.refusal && actors(one.action) <= 1),
  );
  const shared = [...new Set(choices.map(({ label }) => label))]
    .map((label) => ({ label, all: choices.filter((one) => one.label === label) }))
    .filter(({ all }) => all.length > 1);
  const give = async (all: Choice[]): Promise<void> => {
    // As one action they may cost less, where orders are counted.
    const action = together(all.map((one) => one.action));
    const preview = action && (await game.seat.preview({ type: "action", action }).catch(() => null));
    if (action && preview?.action && !preview.refusal) return void (await game.act(action));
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
