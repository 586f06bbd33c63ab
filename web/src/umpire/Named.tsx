import type { JSX } from "preact";
import { Said } from "../common/Book";
import { coatOf } from "../common/words";
import type { UnitId } from "../wire";
import { useClerk } from "./Clerk";
import { cutAtAnyName } from "./names";

/** A unit's number, in its side's colours. */
export function Tag({ unit }: { unit: UnitId }): JSX.Element | null {
  const clerk = useClerk();
  const known = clerk.tags.value.get(unit);
  return known ? <span class={`tag ${coatOf(clerk.scenario, known.card.side)}`}>{known.tag}</span> : null;
}

/** What stands between backticks is a word to type. */
function Typable({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]+)`/);
  return (
    <>
      {parts.map((part, nth) => (nth % 2 ? <code key={nth}>{part}</code> : <Said key={nth} text={part} />))}
    </>
  );
}

/** A sentence with each unit's number before its name. `units` settles a name that two share. */
export function Named({ text, units = [] }: { text: string; units?: UnitId[] }): JSX.Element {
  const cards = [...useClerk().tags.value.values()].map(({ card }) => card);
  const left = [...units];
  const whose = (name: string): UnitId | undefined => {
    const alike = cards.filter((card) => card.name === name).map(({ unit }) => unit);
    const nth = left.findIndex((unit) => alike.includes(unit));
    return nth >= 0 ? left.splice(nth, 1)[0] : alike.length === 1 ? alike[0] : undefined;
  };
  const piece = (words: string, nth: number): JSX.Element => {
    const unit = nth % 2 ? whose(words) : undefined;
    return unit === undefined ? (
      <Typable key={nth} text={words} />
    ) : (
      <b key={nth}>
        <span class="unbroken">
          <Tag unit={unit} />
          {words.slice(0, 1)}
        </span>
        {words.slice(1)}
      </b>
    );
  };
  return (
    <>
      {cutAtAnyName(
        text,
        cards.map(({ name }) => name),
      ).map(piece)}
    </>
  );
}
