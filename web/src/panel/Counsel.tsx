import type { JSX } from "preact";
import { Remarks, Said } from "../common/Book";
import { capital, percent } from "../common/words";
import type { Step } from "../game/Advice";
import { useTable } from "../table/context";
import type { Forecast } from "../wire";
import { Odds } from "./Odds";

/** The chance that it goes the player's way. */
function Prospect({ forecast }: { forecast: Forecast | undefined }): JSX.Element | null {
  const side = useTable().game.side.value;
  const good = forecast?.outcomes.filter(({ favours }) => favours === side);
  return good ? <b> {percent(good.reduce((sum, { p }) => sum + p, 0))}</b> : null;
}

/** The general's suggestion: every step in brief, and the next in full. */
export function Counsel({ steps }: { steps: Step[] }): JSX.Element {
  const intentions = useTable().advice.intentions.value;
  return (
    <>
      <section class="question" aria-label="Suggestion">
        <h2>Your general suggests</h2>
        {intentions.map(({ command, text }) => (
          <p key={command} class="intention">
            {capital(text)}.
          </p>
        ))}
        <ol class="steps">
          {steps.map(({ words, preview }, nth) => (
            <li key={nth}>
              <Said text={capital(words)} />
              <Prospect forecast={preview?.forecasts[0]} />
              <Remarks remarks={preview?.remarks.filter(({ tone }) => !nth || tone === "warning") ?? []} />
            </li>
          ))}
        </ol>
      </section>
      {steps[0]?.preview?.forecasts.map((forecast, nth) => (
        <Odds key={nth} forecast={forecast} />
      ))}
    </>
  );
}
