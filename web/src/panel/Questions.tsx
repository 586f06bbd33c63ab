import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Remarks, RuleChip, Said } from "../common/Book";
import { submitted } from "../common/submitted";
import { useAnswer } from "../common/useAnswer";
import { chapters } from "../game/history";
import { useTable } from "../table/context";
import type { Form, Preview } from "../wire";
import { Alternative, usePreviews } from "./Alternative";
import { defaults, given, type Way, waysOf } from "./answers";
import { Entry } from "./Dispatches";
import { episodes } from "./digest";
import { Fields } from "./Fields";
import { Odds } from "./Odds";
import { stand } from "./Standing";

/** The form's id, by which the bar's button sends it. */
export const QUESTION = "question";

/** With more answers than this, each is given a line. */
const MOST_IN_FULL = 3;

type Asking = { form: Form; routine: string | null };

/** A question with one short list of answers: each is a click, and so is making it the standing answer. */
function Ways({ form, routine, ways }: Asking & { ways: Way[] }): JSX.Element {
  const { game } = useTable();
  const [weighed, setWeighed] = useState(ways.findIndex(({ usual }) => usual));
  const previews = usePreviews(ways.map(({ values }) => ({ type: "answer", values })));
  const usual = submitted(() => game.act({ type: "answer", values: given(defaults(form.fields)) }));
  return (
    <Asked form={form} routine={routine} preview={previews[weighed]} onSubmit={usual}>
      <ul class="answers" aria-label={form.fields[0]?.label}>
        {ways.map(({ label, values, usual }, nth) => (
          <li key={label}>
            <Alternative
              label={label}
              preview={previews[nth]}
              class={usual ? "usual" : ""}
              terse={ways.length > MOST_IN_FULL}
              onClick={() => game.act({ type: "answer", values })}
              onWeigh={(on) => on && setWeighed(nth)}
            />
            {routine && (
              <button
                type="button"
                class="always"
                aria-label={`Always: ${label}`}
                title="Answer so now, and from now on without asking"
                disabled={Boolean(previews[nth]?.refusal && !previews[nth].action)}
                onClick={() => stand(game, routine, { type: "values", values }, form)}
              >
                Always
              </button>
            )}
          </li>
        ))}
      </ul>
    </Asked>
  );
}

function Filled({ form, routine }: Asking): JSX.Element {
  const { game } = useTable();
  const [values, setValues] = useState(() => defaults(form.fields));
  const action = { type: "answer", values: given(values) } as const;
  const { value: preview } = useAnswer(() => game.seat.preview({ type: "action", action }), [values]);
  const always = routine && (
    <button
      type="button"
      class="always"
      onClick={() => stand(game, routine, { type: "values", values: action.values }, form)}
    >
      Always answer so
    </button>
  );
  return (
    <Asked
      form={form}
      routine={routine}
      preview={preview}
      always={always}
      onSubmit={submitted(() => game.act(action))}
    >
      <Fields fields={form.fields} values={values} set={setValues} />
    </Asked>
  );
}

/** What has just happened to the unit that a question is about. */
function Occasion(): JSX.Element | null {
  const { beats, state } = useTable().game.position.value;
  const [unit = -1] = state.decision?.units ?? [];
  const items =
    episodes(beats, chapters(beats).at(-1)?.from ?? 0, beats.length, state.view.cards).at(-1) ?? [];
  const told = items.filter(({ event }) => event.units.includes(unit)).slice(-4);
  if (!told.length) return null;
  return (
    <ul class="told occasion" aria-label="What has just happened">
      {told.map(({ event, beat, nth }) => (
        <Entry key={`${beat} ${nth}`} event={event} />
      ))}
    </ul>
  );
}

type AskedProps = Asking & {
  preview: Preview | undefined;
  always?: ComponentChildren;
  onSubmit: (event: Event) => void;
  children: ComponentChildren;
};

function Asked({ form, routine, preview, always, onSubmit, children }: AskedProps): JSX.Element {
  const { game, hand } = useTable();
  return (
    <>
      <form id={QUESTION} class="question" onSubmit={onSubmit}>
        <h2 class={hand.decision.value?.prompt === form.title ? "repeated" : ""}>
          <Said text={form.title} />
        </h2>
        {children}
        <div class="from-now-on">
          <RuleChip rule={form.rule} named />
          {always}
          {routine && (
            <button
              type="button"
              class="link"
              onClick={() => stand(game, routine, { type: "general" }, form)}
            >
              Always leave it to my general
            </button>
          )}
        </div>
        <Remarks remarks={preview?.remarks ?? []} />
      </form>
      <Occasion />
      {preview?.forecasts.map((forecast, nth) => (
        <Odds key={nth} forecast={forecast} />
      ))}
    </>
  );
}

/** A reaction, or anything else that the rules put to the player as a form. */
export function Question(props: Asking): JSX.Element {
  const ways = waysOf(props.form);
  return ways ? <Ways {...props} ways={ways} /> : <Filled {...props} />;
}
