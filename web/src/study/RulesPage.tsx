import type { JSX } from "preact";
import { hosting } from "../common/host";
import { RuleList } from "../common/RuleList";
import { Weigh } from "../lab/Weigh";
import { useDesk } from "./desk";
import { HousePicker } from "./HousePicker";
import { Keeping } from "./Keeping";
import { Study } from "./Study";
import { useAmending } from "./useAmending";

/** Every rule, with its numbers open to change. */
export function RulesPage({ ruleset }: { ruleset: string }): JSX.Element {
  const [house, setHouse] = useDesk(ruleset);
  const { book, editor, take, choose } = useAmending(ruleset, house, setHouse);
  const tools = (
    <>
      <HousePicker ruleset={ruleset} chosen={house} choose={choose} bare />
      {house ? (
        <>
          <Keeping ruleset={ruleset} house={house} set={take} />
          {hosting.value && <Weigh ruleset={ruleset} house={house} />}
        </>
      ) : (
        <span class="faint">Change any number to begin a set of house rules.</span>
      )}
    </>
  );
  return (
    <Study ruleset={ruleset} book={book} tools={tools}>
      <div class="rule-list">
        <RuleList editor={editor} />
      </div>
    </Study>
  );
}
