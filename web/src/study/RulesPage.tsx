import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { api, failure } from "../api";
import { Problem } from "../common/bits";
import { Download } from "../common/Download";
import { hosting } from "../common/host";
import { RuleList } from "../common/RuleList";
import { useAnswer } from "../common/useAnswer";
import { Weigh } from "../lab/Weigh";
import type { RuleView } from "../wire";
import { useDesk } from "./desk";
import { type HouseFile, HousePicker } from "./HousePicker";
import { Numbers, same } from "./Numbers";
import { Study } from "./Study";

/** A rule's values as typed, until the server has taken them; and why it has not. */
type Entry = { values: unknown; fault?: string };

const UNNAMED = "Our house rules";

type KeepingProps = { ruleset: string; house: HouseFile; set: (house: HouseFile | undefined) => void };

function Keeping({ ruleset, house, set }: KeepingProps): JSX.Element {
  const sets = useAnswer(api.houseSets, [house]).value ?? [];
  const [problem, setProblem] = useState<string>();
  const namesake = sets.find((one) => one.ruleset === ruleset && one.name === house.name);
  const saved = namesake?.text === house.text;
  const attempt = (work: Promise<HouseFile | undefined>): void => {
    setProblem(undefined);
    work.then(set, (thrown) => setProblem(failure(thrown).message));
  };
  // The rules stay in hand, so that a slip can be saved again.
  const discard = (): void => attempt(api.discardHouseSet(ruleset, house.name).then(() => ({ ...house })));
  return (
    <>
      <input
        type="text"
        aria-label="Their name"
        value={house.name}
        onInput={({ currentTarget }) => set({ ...house, name: currentTarget.value })}
      />
      {hosting.value && (
        <button
          type="button"
          class="primary"
          disabled={saved}
          onClick={() => attempt(api.keepHouseSet({ ruleset, ...house }))}
        >
          {saved ? "Saved" : namesake ? "Save the changes" : "Save"}
        </button>
      )}
      <Download name={house.name.replace(/\.toml$/, "")} text={house.text}>
        Download
      </Download>
      {namesake && hosting.value && (
        <button type="button" onClick={discard}>
          Delete
        </button>
      )}
      <Problem text={problem} />
    </>
  );
}

/** Every rule, with its numbers open to change. */
export function RulesPage({ ruleset }: { ruleset: string }): JSX.Element {
  const [house, setHouse] = useDesk(ruleset);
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
  const tools = (
    <>
      <HousePicker ruleset={ruleset} chosen={house} choose={choose} />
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
