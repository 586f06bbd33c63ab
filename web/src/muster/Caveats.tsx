import type { JSX } from "preact";
import { capital, stopped } from "../common/words";
import type { Caveat, OrderOfBattle } from "../wire";

const MOST_LINES = 6;
const MOST_CAVEATS = 30;

type Props = { order: OrderOfBattle; onLine: (line: number) => void };

/** What is in doubt, which totals differ and what was assumed, each a click from its line. */
export function Caveats({ order, onLine }: Props): JSX.Element {
  const of = (concern: Caveat["concern"]): Caveat[] =>
    order.warnings.filter((one) => one.concern === concern);
  const part = (title: string, caveats: Caveat[], grave: boolean): JSX.Element | false =>
    caveats.length > 0 && (
      <div class={grave ? "grave" : undefined}>
        <h3>{title}</h3>
        <ul>
          {caveats.slice(0, MOST_CAVEATS).map((caveat) => (
            <li key={caveat.text}>
              {stopped(capital(caveat.text))} <Lines lines={caveat.lines} onLine={onLine} />
            </li>
          ))}
          {caveats.length > MOST_CAVEATS && (
            <li>
              <details>
                <summary>And {caveats.length - MOST_CAVEATS} more</summary>
                {caveats.slice(MOST_CAVEATS).map((caveat) => (
                  <p key={caveat.text}>
                    {stopped(capital(caveat.text))} <Lines lines={caveat.lines} onLine={onLine} />
                  </p>
                ))}
              </details>
            </li>
          )}
        </ul>
      </div>
    );
  return (
    <>
      {order.units.length === 0 && (
        <p class="problem">No units were found. Mend a line, or say how the file is laid out.</p>
      )}
      {order.units.length > 0 && order.warnings.length === 0 && (
        <p>Nothing was assumed, and nothing is in doubt.</p>
      )}
      {part("In doubt", of("doubt"), true)}
      {part("Totals that differ", of("total"), true)}
      {part("Assumed", of("assumed"), false)}
    </>
  );
}

function Lines({ lines, onLine }: { lines: number[]; onLine: Props["onLine"] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <span class="faint">
      {lines.length > 1 ? "Lines" : "Line"}
      {lines.slice(0, MOST_LINES).map((line, nth) => (
        <span key={line}>
          {nth > 0 ? ", " : " "}
          <button type="button" class="link" aria-label={`Go to line ${line}`} onClick={() => onLine(line)}>
            {line}
          </button>
        </span>
      ))}
      {lines.length > MOST_LINES && ` and ${lines.length - MOST_LINES} more`}
    </span>
  );
}
