import type { JSX } from "preact";
import { Cite, OriginOf, RuleChip, Said, useBook } from "../common/Book";
import { Die } from "../common/Die";
import { coatOf, cutAtNames, plusOrMinus } from "../common/words";
import { telling } from "../game/history";
import { useTable } from "../table/context";
import type { Dispatch, Working } from "../wire";

function Dice({ line }: { line: Working }): JSX.Element | null {
  if (!line.dice.length) return null;
  return (
    <span class="dice" title={`D${line.sides}: ${line.text}`}>
      {line.dice.map((face, nth) => (
        <Die key={nth} face={face} sides={line.sides} scored={line.scored[nth]} />
      ))}
    </span>
  );
}

/** The dice that tell an event's story. */
export function Thrown({ event }: { event: Dispatch }): JSX.Element {
  return (
    <>
      {telling(event).map((line, nth) => (
        <Dice key={nth} line={line} />
      ))}
    </>
  );
}

/** The rule behind an event. A result that was read from a table of ours is not shown as the author's. */
export function Grounds({ event }: { event: Dispatch }): JSX.Element {
  const { rules } = useBook();
  const isOurs = (rule: string | null): boolean =>
    ["house", "user"].includes(rules.get(rule ?? "")?.origin ?? "");
  const table = telling(event).find(({ rule }) => isOurs(rule))?.rule;
  return <RuleChip rule={isOurs(event.rule) ? event.rule : (table ?? event.rule)} />;
}

/** Modifiers and dice, each a click from its rule. */
export function Workings({ lines }: { lines: Working[] }): JSX.Element | null {
  if (!lines.length) return null;
  return (
    <ul class="working">
      {lines.map((line, nth) => (
        <li key={nth}>
          <Cite rule={line.rule} class="line">
            <span>
              <Dice line={line} /> <Said text={line.text} /> <OriginOf rule={line.rule} />
            </span>
            {line.modifier !== null && <b>{plusOrMinus(line.modifier)}</b>}
          </Cite>
        </li>
      ))}
    </ul>
  );
}

/** An event's words, with the units that it names in their side's ink. */
export function Sentence({ event }: { event: Dispatch }): JSX.Element {
  const { hand, game } = useTable();
  const named = event.units.flatMap((unit) => hand.cards.peek().get(unit) ?? []);
  const pieces = cutAtNames(
    event.text,
    named.map(({ name }) => name),
  );
  return (
    <>
      {pieces.map((piece, nth) =>
        nth % 2 ? (
          <b
            key={nth}
            class={`named ${coatOf(game.scenario, named.find(({ name }) => name === piece)?.side ?? null)}`}
          >
            {piece}
          </b>
        ) : (
          <Said key={nth} text={piece} />
        ),
      )}
    </>
  );
}
