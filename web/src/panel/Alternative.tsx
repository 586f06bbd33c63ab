import type { ComponentChildren, JSX } from "preact";
import { Said } from "../common/Book";
import { useAnswer } from "../common/useAnswer";
import { useTable } from "../table/context";
import type { Action, Preview } from "../wire";
import { Chances } from "./Odds";

/** How many outcomes are listed on a button. */
const BRIEF = 3;

/** What would come of each of several actions; nothing until all are known. */
export function usePreviews(actions: Action[]): Preview[] {
  const { game } = useTable();
  const asked = JSON.stringify([game.state.value.version, actions]);
  const { value } = useAnswer(
    async () => ({
      asked,
      previews: await Promise.all(actions.map((action) => game.seat.preview({ type: "action", action }))),
    }),
    [asked],
  );
  return value?.asked === asked ? value.previews : [];
}

type Props = {
  label: string;
  preview: Preview | undefined;
  class?: string;
  /** There are many, so each gives only its likeliest outcome. */
  terse?: boolean;
  onClick: () => void;
  /** The pointer or the focus has come to it, or left. */
  onWeigh: (on: boolean) => void;
  children?: ComponentChildren;
};

/** One of several courses, with its odds in brief. */
export function Alternative({
  label,
  preview,
  terse,
  onClick,
  onWeigh,
  children,
  ...rest
}: Props): JSX.Element {
  const forecast = preview?.forecasts[0];
  const refusal = preview && !preview.action ? preview.refusal : null;
  return (
    <button
      type="button"
      class={`alternative ${terse ? "terse" : ""} ${rest.class ?? ""}`}
      disabled={Boolean(refusal)}
      onClick={onClick}
      onMouseEnter={() => onWeigh(true)}
      onMouseLeave={() => onWeigh(false)}
      onFocus={() => onWeigh(true)}
    >
      <b>
        <Said text={label} />
        {children}
      </b>
      {forecast && <Chances forecast={forecast} most={terse ? 1 : BRIEF} />}
      {!terse &&
        preview?.remarks.slice(0, 2).map(({ text, tone }) => (
          <span key={text} class={`aside ${tone}`}>
            <Said text={text} />
          </span>
        ))}
      {refusal && (
        <span class="faint">
          <Said text={refusal.text} />
        </span>
      )}
    </button>
  );
}
