import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { RuleChip, Said } from "../common/Book";
import { Swatch } from "../common/bits";
import { byTouch } from "../common/touch";
import { count } from "../common/words";
import { awaitedNames } from "../friends/Company";
import { type Answers, defaults, diceWords, waysOf } from "../panel/answers";
import { Fields } from "../panel/Fields";
import { Workings } from "../panel/Working";
import type { Form, Prompt } from "../wire";
import { useClerk } from "./Clerk";
import { Completions, Echo, Line } from "./Line";
import { Named } from "./Named";
import { DicePad, NumberPad } from "./Pads";

function Heading({ prompt }: { prompt: Prompt }): JSX.Element {
  const { scenario, party } = useClerk();
  const { kind, side, rule, units, remembered } = prompt;
  const awaited = kind === "waiting" && awaitedNames(party);
  const text = awaited ? `Waiting for ${awaited}.` : prompt.text;
  return (
    <p class="wanted" role="status">
      {side !== null && kind !== "waiting" && (
        <span class="wanted-of">
          <Swatch scenario={scenario} side={side} />
          {scenario.sides[side].name}:{" "}
        </span>
      )}
      {kind === "dice" && <b>Roll {diceWords(prompt.count, prompt.faces)}. </b>}
      <Named text={text} units={kind === "orders" ? [] : units} /> <RuleChip rule={rule} />
      {remembered && <span class="faint"> Filled in as last time.</span>}
    </p>
  );
}

type SheetProps = { form: Form; values: Answers; set: (values: Answers) => void };

function Sheet({ form, values, set }: SheetProps): JSX.Element {
  const clerk = useClerk();
  const [first] = form.fields;
  const ways = waysOf(form);
  const answer = (given: Answers): void => void clerk.act({ type: "answer", values: given });
  if (ways) {
    return (
      <div class="actions ways">
        {ways.map(({ label, values: given, usual }, nth) => (
          <button key={label} type="button" class={usual ? "primary" : ""} onClick={() => answer(given)}>
            {first?.kind.type === "choice" && <code>{nth + 1}</code>}
            <Said text={label} />
          </button>
        ))}
      </div>
    );
  }
  const among = form.fields.length === 1 && first?.kind.type === "units" ? first.kind.among : null;
  return (
    <div class="sheet">
      {first && among && (
        <div class="actions">
          <button type="button" onClick={() => answer({ [first.name]: among })}>
            All
          </button>
          <button type="button" onClick={() => answer({ [first.name]: [] })}>
            None
          </button>
        </div>
      )}
      <Fields fields={form.fields} values={values} set={set} />
    </div>
  );
}

function Buttons({ prompt }: { prompt: Prompt }): JSX.Element {
  const clerk = useClerk();
  const { backlog, entries } = clerk.desk.value;
  const say = (label: string, line: string): JSX.Element => (
    <button type="button" title={`Or type: ${line}`} onClick={() => clerk.say(line)}>
      {label}
    </button>
  );
  if (clerk.mending.value) {
    return (
      <div class="actions">
        {say("Strike it out", "strike")}
        <button type="button" onClick={() => clerk.mend(null)}>
          Leave it as it was
        </button>
      </div>
    );
  }
  return (
    <div class="actions">
      {prompt.buttons.map(({ label, action }) => (
        <button
          key={label}
          type="button"
          title={action.type === "done" ? "Or type: done" : undefined}
          onClick={() => clerk.act(action)}
        >
          {label}
        </button>
      ))}
      {prompt.kind === "dice" && say("Roll them for me", "roll")}
      {prompt.kind === "question" &&
        prompt.side === null &&
        clerk.umpiring &&
        say("Accept this and the next questions", "rest")}
      {entries.some(({ parts }) => parts.length) && say("Undo", "undo")}
      {backlog > 0 && clerk.umpiring && (
        <span class="backlog">
          {count(backlog, "later entry waits", "later entries wait")} for this. {say("Discard", "discard")}
        </span>
      )}
    </div>
  );
}

/** What is wanted now, and every way to give it. */
export function Asking(): JSX.Element {
  const clerk = useClerk();
  const prompt = clerk.prompt.value;
  const { form, kind, working } = prompt;
  const [edited, setEdited] = useState<{ form: Form; values: Answers }>();
  const values = edited?.form === form ? edited.values : undefined;
  // A player is asked nothing while he waits, and a spectator never.
  const answering = clerk.umpiring || (clerk.holder !== "watcher" && kind !== "waiting" && kind !== "over");
  const ways = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => ways.current?.scrollTo(0, 0), [prompt, clerk.line.value]);
  return (
    <section
      class={clerk.mending.value ? "asking mending" : "asking"}
      aria-label="What is wanted"
      aria-busy={clerk.unanswered.value > 0}
      data-kind={kind}
    >
      {clerk.mending.value && <h3>Mending an earlier entry. Later dice and answers are kept.</h3>}
      {!clerk.mending.value && clerk.stopped.value && kind === "question" && <h3>For the verdict</h3>}
      <Heading prompt={prompt} />
      <div class="ways-to-answer" ref={ways}>
        {working.length > 0 && (
          <details>
            <summary class="faint">The working so far</summary>
            <Workings lines={working} />
          </details>
        )}
        {answering && form && !clerk.line.value && (
          <Sheet
            form={form}
            values={values ?? defaults(form.fields)}
            set={(to) => setEdited({ form, values: to })}
          />
        )}
        {answering && <Completions />}
      </div>
      {answering && kind === "dice" && <DicePad prompt={prompt} />}
      {kind === "orders" && byTouch() && clerk.line.value && <NumberPad />}
      {answering ? (
        <Line onEmpty={values && (() => void clerk.act({ type: "answer", values }))} />
      ) : (
        clerk.refusal.value && <Echo edited={false} />
      )}
      {clerk.holder !== "watcher" && <Buttons prompt={prompt} />}
    </section>
  );
}
