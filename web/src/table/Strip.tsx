import type { ComponentChildren, JSX } from "preact";
import { Said } from "../common/Book";
import { coatOf } from "../common/words";
import { useTable } from "./context";

type ButtonProps = { act: () => unknown; primary?: boolean; off?: boolean; children: ComponentChildren };

export function Button({ act, primary, off, children }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={primary ? "primary" : ""} disabled={off} onClick={act}>
      {children}
    </button>
  );
}

type StripProps = {
  prompt: string;
  unsure?: boolean;
  hint?: ComponentChildren;
  children?: ComponentChildren;
};

/** One state of the bar: a prompt, a hint under it, and buttons. */
export function Strip({ prompt, unsure = false, hint, children }: StripProps): JSX.Element {
  const { game, hand } = useTable();
  const side = game.side.value;
  return (
    <>
      <div class="wanted" aria-busy={unsure}>
        <p class="prompt" role="status">
          {game.hotSeat && hand.decision.value && (
            <b key={side} class={`whose ${coatOf(game.scenario, side)}`}>
              {game.scenario.sides[side].name}
            </b>
          )}
          <Said text={prompt} />
        </p>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <div class="buttons">{children}</div>
    </>
  );
}
