import type { JSX } from "preact";
import type { Prompt } from "../wire";
import { useClerk } from "./Clerk";

const FIGURES = [..."1234567890."];

function Rub({ pattern }: { pattern: RegExp }): JSX.Element {
  const clerk = useClerk();
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label="Rub out"
      onClick={() => clerk.type(clerk.line.value.replace(pattern, ""))}
    >
      ⌫
    </button>
  );
}

/** A button for each face. The roll is entered as its last die is. */
export function DicePad({ prompt: { faces, count } }: { prompt: Prompt }): JSX.Element {
  const clerk = useClerk();
  const add = (face: number): void => {
    const typed = clerk.line.value.split(/\s+/).filter(Boolean);
    // A whole roll is on the line when it is being mended, or has been refused.
    const dice = [...(typed.length < count ? typed : []), face];
    clerk.type(`${dice.join(" ")} `);
    if (dice.length === count) clerk.submit();
  };
  return (
    <fieldset class="pad dice-pad" aria-label="Dice">
      {[...new Set(faces)].map((face) => (
        <button key={face} type="button" tabIndex={-1} onClick={() => add(face)}>
          {face}
        </button>
      ))}
      <Rub pattern={/\S+\s*$/} />
    </fieldset>
  );
}

/** For a range or a distance, without the phone's keyboard. */
export function NumberPad(): JSX.Element {
  const clerk = useClerk();
  const add = (figure: string): void => clerk.type(clerk.line.value + figure);
  return (
    <fieldset class="pad number-pad" aria-label="Figures">
      {FIGURES.map((figure) => (
        <button key={figure} type="button" onClick={() => add(figure)}>
          {figure}
        </button>
      ))}
      <button type="button" aria-label="Space" onClick={() => add(" ")}>
        ␣
      </button>
      <Rub pattern={/(\d|\S+\s*)$/} />
    </fieldset>
  );
}
