import type { ComponentChildren, JSX } from "preact";
import { Link } from "../common/address";
import { RuleBook } from "../common/Book";
import { Problem } from "../common/bits";
import { Frame } from "../common/Frame";
import type { Answer } from "../common/useAnswer";
import type { Handbook } from "../wire";

type Props = {
  ruleset: string;
  book: Answer<Handbook>;
  tools: ComponentChildren;
  children: ComponentChildren;
};

/** The frame of a rule set's own pages. */
export function Study({ ruleset, book, tools, children }: Props): JSX.Element {
  const ways = (
    <>
      <Link to={`/rules/${ruleset}`}>Rules</Link>
      <Link to={`/odds/${ruleset}`}>Odds</Link>
    </>
  );
  return (
    <Frame title={book.value?.about.title ?? "Rules"} class="study-page" ways={ways}>
      <h2>{book.value?.about.title}</h2>
      <div class="actions">{tools}</div>
      <Problem text={book.error?.message} />
      {book.value && <RuleBook setting={book.value}>{children}</RuleBook>}
    </Frame>
  );
}
