import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { api, failure } from "../api";
import { Problem } from "../common/bits";
import { type Answer, useAnswer } from "../common/useAnswer";
import type { Handbook, RuleView } from "../wire";
import type { HouseFile } from "./HousePicker";
import { Numbers, same } from "./Numbers";

/** A rule's values as typed, until the server has taken them; and why it has not. */
type Entry = { values: unknown; fault?: string };

const UNNAMED = "Our house rules";

type Setter = (house: HouseFile | undefined) => void;

type Amending = {
  book: Answer<Handbook>;
  /** The boxes for one rule's numbers. */
  editor: (rule: RuleView) => JSX.Element;
  /** Takes the same rules under another name. */
  take: Setter;
  /** Takes up other rules, and drops whatever was typed. */
  choose: Setter;
};

/** Turns numbers that are typed into a rulebook into a set of house rules. */
export function useAmending(ruleset: string, house: HouseFile | undefined, setHouse: Setter): Amending {
  const book = useAnswer(() => api.handbook(ruleset, { house: house?.text }), [house?.text]);
  const [entries, setEntries] = useState<Record<string, Entry | undefined>>({});
  // Each change is made to the result of the one before.
  const latest = useRef(house);
  const queue = useRef(Promise.resolve());
  const take = (next: HouseFile | undefined): void => {
    latest.current = next;
    setHouse(next);
  };
  const change = (id: string, values: unknown): void => {
    setEntries((all) => ({ ...all, [id]: { values } }));
    const send = async (): Promise<void> => {
      const earlier = latest.current ? [latest.current.text] : [];
      const { file } = await api.handbook(ruleset, { house: [...earlier, { [id]: values }] });
      take({ name: latest.current?.name ?? UNNAMED, text: file });
    };
    queue.current = queue.current.then(send).catch((thrown) => {
      // The place is in a file that the user never saw.
      const fault = failure(thrown).message.replace(/^.*?, line \d+: /, "");
      setEntries((all) => ({ ...all, [id]: all[id]?.values === values ? { values, fault } : all[id] }));
    });
  };
  const editor = ({ id, values: taken, defaults: usual = taken }: RuleView): JSX.Element => {
    const { values = taken, fault } = entries[id] ?? {};
    return (
      <>
        <Numbers path={[]} value={values} usual={usual} set={(to) => change(id, to)} />
        <Problem text={fault} />
        {!same(values, usual) && (
          <button type="button" class="link" onClick={() => change(id, usual)}>
            Put it back
          </button>
        )}
      </>
    );
  };
  const choose = (next: HouseFile | undefined): void => {
    setEntries({});
    take(next);
  };
  return { book, editor, take, choose };
}
