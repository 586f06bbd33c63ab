import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Said } from "../common/Book";
import { byTouch } from "../common/touch";
import { useTable } from "../table/context";
import { CONTROLS } from "./controls";
import type { Prompt } from "./lesson";
import type { Tutor } from "./Tutor";

/** Rings the control that a prompt speaks of, and brings it into view. */
function usePointing(prompt: Prompt | undefined): void {
  const { game, hand } = useTable();
  useEffect(() => {
    const control = prompt?.point && document.querySelector(CONTROLS[prompt.point]);
    if (!control) return undefined;
    control.setAttribute("data-pointed", "");
    // After the panel has gone to its top, and never away from the odds of a plan.
    const frame = requestAnimationFrame(() => hand.plan.value ?? control.scrollIntoView({ block: "center" }));
    return () => {
      cancelAnimationFrame(frame);
      control.removeAttribute("data-pointed");
    };
  }, [prompt, game.state.value, hand.plan.value === null, hand.selection.value[0]]);
}

/** The guided battle's prompt, in a strip above the bar. */
export function Guide({ tutor }: { tutor: Tutor }): JSX.Element | null {
  const prompt = tutor.prompt.value;
  usePointing(prompt);
  if (!prompt) return null;
  const words = ((byTouch() && prompt.touch) || prompt.text).split("**");
  return (
    <section class="guide" aria-label="Guide">
      <div aria-live="polite">
        <h2>{prompt.title}</h2>
        <p>
          {words.map((some, nth) => (nth % 2 ? <b key={nth}>{some}</b> : <Said key={nth} text={some} />))}
        </p>
      </div>
      <div class="actions">
        <button type="button" class="link" onClick={() => tutor.pass(prompt.id)}>
          Next tip
        </button>
        <button type="button" class="link" onClick={() => tutor.hide(true)}>
          Hide the guide
        </button>
      </div>
    </section>
  );
}
