import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { RuleChip, Said, useBook } from "../../common/Book";
import { Switch } from "../../common/bits";
import { Dialog } from "../../common/Dialog";
import { RuleList } from "../../common/RuleList";
import { HousePicker } from "../../study/HousePicker";
import { Numbers, same } from "../../study/Numbers";
import type { Doc, RuleView } from "../../wire";
import { keyOf, tableAt } from "../doc";
import { useEditor } from "../Editor";
import { usualValues, valuesIn, withValues } from "../rules";
import { Faults } from "./faults";
import { Keyed } from "./fields";
import { Strays } from "./OwnKeys";

function RuleNumbers({ rule }: { rule: RuleView }): JSX.Element {
  const editor = useEditor();
  const [values, usual] = [valuesIn(editor.doc, rule), usualValues(rule)];
  const set = (to: unknown): void => editor.edit(withValues(editor.doc, rule, to as Doc));
  return (
    <>
      <Numbers path={[]} value={values} usual={usual} set={set} />
      <Faults path={["rules", rule.id]} />
      {!same(values, usual) && (
        <button type="button" class="link" onClick={() => set(usual)}>
          Put it back
        </button>
      )}
    </>
  );
}

/** A rule, with its numbers open to change for this scenario. */
export function OpenRule({ rule }: { rule: RuleView }): JSX.Element {
  return (
    <article class="rule" aria-label={rule.title} data-path={keyOf(["rules", rule.id])}>
      <h4>
        {rule.title} <RuleChip rule={rule.id} />
      </h4>
      <p>
        <Said text={rule.text} />
      </p>
      <RuleNumbers rule={rule} />
    </article>
  );
}

export function RulesTab(): JSX.Element {
  const editor = useEditor();
  const { doc, manuscript } = editor;
  const { rules, about } = useBook().setting;
  const [reading, setReading] = useState(false);
  const options = rules.filter((rule) => rule.on !== null);
  const changed = rules.filter(({ id }) =>
    Object.keys(tableAt(doc, ["rules", id])).some((key) => key !== "on"),
  );
  return (
    <>
      <section>
        <h3>House rules</h3>
        <p class="faint">It is checked, played and printed under these. They are no part of the file.</p>
        <HousePicker
          ruleset={about.id}
          chosen={manuscript.house.value}
          choose={(house) => manuscript.change({ house })}
        />
      </section>
      {options.length > 0 && (
        <section>
          <h3>Optional rules</h3>
          {options.map((rule) => (
            <Keyed key={rule.id} path={["rules", rule.id, "on"]}>
              <div class="option">
                <Switch
                  on={valuesIn(doc, rule).on === true}
                  onChange={(on) => editor.edit(withValues(doc, rule, { ...valuesIn(doc, rule), on }))}
                >
                  {rule.title}
                </Switch>
                <RuleChip rule={rule.id} />
              </div>
            </Keyed>
          ))}
        </section>
      )}
      <section>
        <h3>Numbers changed for this battle</h3>
        {changed.map((rule) => (
          <OpenRule key={rule.id} rule={rule} />
        ))}
        <Strays path={["rules"]} known={rules.map(({ id }) => id)} />
        <div class="actions">
          <button type="button" onClick={() => setReading(true)}>
            Read the rules, and change any number…
          </button>
        </div>
      </section>
      {reading && (
        <Dialog title={`${about.title}, for this battle`} class="tall" onClose={() => setReading(false)}>
          <RuleList editor={(rule) => <RuleNumbers rule={rule} />} />
        </Dialog>
      )}
    </>
  );
}
