import type { JSX } from "preact";
import { RuleBook } from "../common/Book";
import { Problem } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { RuleList } from "../common/RuleList";
import type { HouseFile } from "./HousePicker";
import { Keeping } from "./Keeping";
import { useAmending } from "./useAmending";

type Props = {
  ruleset: string;
  house: HouseFile | undefined;
  set: (house: HouseFile | undefined) => void;
  onClose: () => void;
};

/** Makes or changes house rules without leaving the page that they are wanted on. */
export function HouseDialog({ ruleset, house, set, onClose }: Props): JSX.Element {
  const { book, editor, take } = useAmending(ruleset, house, set);
  const buttons = (
    <>
      {house && <Keeping ruleset={ruleset} house={house} set={take} />}
      <button type="button" class="primary" onClick={onClose}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title="House rules" class="tall amending" onClose={onClose} buttons={buttons}>
      <p>Find a rule, and type your own numbers over its numbers.</p>
      <Problem text={book.error?.message} />
      {book.value && (
        <RuleBook setting={book.value}>
          <RuleList editor={editor} />
        </RuleBook>
      )}
    </Dialog>
  );
}
