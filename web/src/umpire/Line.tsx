import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { RuleChip, Said } from "../common/Book";
import { byTouch } from "../common/touch";
import { inviting } from "../friends/links";
import type { Completion, PromptKind } from "../wire";
import { useClerk } from "./Clerk";
import { Named, Tag } from "./Named";

const HINTS: Record<PromptKind, string> = {
  orders: "A unit's number and what it does, or done",
  question: "The answer, or Enter as shown",
  dice: "Your dice, or Enter to roll",
  waiting: "",
  over: "Type undo to play on",
};

/** The words that could come next, as buttons. */
export function Completions(): JSX.Element | null {
  const clerk = useClerk();
  const reading = clerk.reading.value;
  const formShown = clerk.prompt.value.form && !clerk.line.value;
  if (!reading?.completions.length || formShown) return null;
  const offer = ({ word, label, unit, line }: Completion, nth: number): JSX.Element => (
    <button
      key={nth}
      type="button"
      tabIndex={-1}
      disabled={reading.line !== clerk.line.value}
      onClick={() => clerk.type(line)}
    >
      {unit === null ? <code>{word}</code> : <Tag unit={unit} />}
      {label.toLowerCase() !== word && <Said text={label} />}
    </button>
  );
  return (
    <fieldset class="completions" aria-label="What could come next">
      {reading.completions.map(offer)}
    </fieldset>
  );
}

export function Echo({ edited }: { edited: boolean }): JSX.Element {
  const clerk = useClerk();
  const [refusal, reading] = [clerk.refusal.value, clerk.reading.value];
  if (refusal) {
    return (
      <p class="echo refused" role="alert">
        <Named text={refusal.message} /> <RuleChip rule={refusal.rule} />
      </p>
    );
  }
  const says = edited && !clerk.line.value ? "as filled in above" : reading?.says;
  const words = says ?? (clerk.line.value ? reading?.problem : null);
  return (
    <p class={says ? "echo" : "echo faint"}>
      {says && <span class="faint">Enter: </span>}
      <Named text={words ?? ""} />
    </p>
  );
}

/** The one line that everything can be typed on. `onEmpty` answers for a line with nothing on it. */
export function Line({ onEmpty }: { onEmpty?: () => void }): JSX.Element {
  const clerk = useClerk();
  const box = useRef<HTMLInputElement>(null);
  const line = clerk.line.value;
  // Focus that is given back by a closing dialog has no caret, so it is not taken until they are shut.
  const invitations = inviting.value === clerk.id;
  useLayoutEffect(() => {
    const busy = invitations || document.querySelector("dialog[open], .chat:focus-within");
    if (!byTouch() && !busy) box.current?.focus({ preventScroll: true });
  }, [line, clerk.prompt.value, invitations]);
  const mending = clerk.mending.value;
  useLayoutEffect(() => {
    if (mending?.prompt.kind === "dice" && !byTouch()) box.current?.select();
  }, [mending]);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (onEmpty && !clerk.line.value.trim() && !clerk.unanswered.value) onEmpty();
    else clerk.submit();
  };
  const press = (event: KeyboardEvent): void => {
    const reading = clerk.reading.value;
    const next = reading?.line === line ? reading.completions[0] : undefined;
    if (event.key === "Tab" && !event.shiftKey && line && next) clerk.type(next.line);
    else if (event.key === "ArrowUp") clerk.type(clerk.lastLine);
    else if (event.key === "Escape" && clerk.mending.value) void clerk.mend(null);
    else if (event.key === "Escape") clerk.type("");
    else return;
    clerk.refusal.value = null;
    event.preventDefault();
  };
  const type = (typed: string): void => {
    clerk.refusal.value = null;
    clerk.type(typed);
  };
  return (
    <form class="entry" onSubmit={submit}>
      <Echo edited={Boolean(onEmpty)} />
      <input
        ref={box}
        type="text"
        aria-label="Entry"
        placeholder={HINTS[clerk.prompt.value.kind]}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="send"
        value={line}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={press}
      />
      <button type="submit" class="primary">
        Enter
      </button>
    </form>
  );
}
