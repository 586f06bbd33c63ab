import type { ComponentChildren, JSX } from "preact";
import { Remarks, RuleChip } from "../common/Book";
import { Swatch } from "../common/bits";
import type { Answers } from "../panel/answers";
import { Fields, Ledger } from "../panel/Fields";
import type { Question, Scenario } from "../wire";

type Props = {
  question: Question;
  scenario: Scenario;
  values: Answers;
  set: (values: Answers) => void;
  /** With `finish`, the computer answers the rest. */
  next: (finish: boolean) => void;
  back: (() => void) | undefined;
  children: ComponentChildren;
};

/** One question of the sequence, with what the answer so far comes to. */
export function Asking({ question, scenario, values, set, next, back, children }: Props): JSX.Element {
  const { side, title, prompt, rule, forms, review } = question;
  const submit = (event: Event): void => {
    event.preventDefault();
    next(false);
  };
  return (
    <form class="ledger" aria-label={title} onSubmit={submit}>
      <h2>
        {title}
        {side !== null && (
          <span class="span">
            <Swatch scenario={scenario} side={side} />
            {scenario.sides[side].name}
          </span>
        )}
      </h2>
      <p>
        {prompt} <RuleChip rule={rule} />
      </p>
      <Ledger.Provider value={review}>
        {forms.map((form, nth) => (
          <section key={nth} aria-label={form.title || undefined}>
            {form.title && <h3>{form.title}</h3>}
            <Fields fields={form.fields} values={values} set={set} />
          </section>
        ))}
      </Ledger.Provider>
      {children}
      <footer>
        <div role="status">
          {review.purse && (
            <p class="purse">
              <meter value={review.purse.spent} max={review.purse.of} aria-label="Points spent" />
              <b>{review.purse.spent}</b> of {review.purse.of} points
            </p>
          )}
          <Remarks remarks={review.faults} />
        </div>
        <div class="actions">
          <button type="button" disabled={!back} onClick={back}>
            Back
          </button>
          <button type="button" onClick={() => next(true)}>
            Let the computer do the rest
          </button>
          <button type="submit" class="primary" aria-disabled={review.faults.length > 0}>
            Next
          </button>
        </div>
      </footer>
    </form>
  );
}
