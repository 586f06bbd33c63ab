import type { JSX } from "preact";
import { Said } from "../common/Book";
import { coatOf, percents } from "../common/words";
import { useTable } from "../table/context";
import type { Forecast } from "../wire";
import { Workings } from "./Working";

/** The shades of a side's outcomes: a few as unlike as can be, and many from dark to pale. */
const DISTINCT = [0, 1, 2];
const GRADED = [3, 1, 0, 4, 2, 5];

/** The outcomes as a bar and a list; with `most`, only so many of the likeliest are listed. */
export function Chances({ forecast, most = Infinity }: { forecast: Forecast; most?: number }): JSX.Element {
  const { scenario } = useTable().game;
  const possible = forecast.outcomes.filter(({ p }) => p > 0);
  const figures = percents(possible.map(({ p }) => p));
  const outcomes = possible.map((one, nth) => {
    const alike = possible.filter(({ favours }) => favours === one.favours);
    const shade = (alike.length > 3 ? GRADED : DISTINCT)[alike.indexOf(one) % GRADED.length];
    return { ...one, figure: figures[nth], shade: `${coatOf(scenario, one.favours)} shade-${shade}` };
  });
  const likeliest = outcomes.toSorted((a, b) => b.p - a.p).slice(0, most);
  return (
    <>
      <span class="chances" aria-hidden="true">
        {outcomes.map(({ outcome, p, figure, shade }) => (
          <span key={outcome} class={shade} style={{ flexGrow: p * 1000 }}>
            {p > 0.11 && most === Infinity && figure}
          </span>
        ))}
      </span>
      <span class="outcomes">
        {outcomes
          .filter((one) => likeliest.includes(one))
          .map(({ outcome, figure, shade }) => (
            <span key={outcome}>
              <i class={shade} />
              <span>
                <Said text={outcome} />
              </span>
              <b>{figure}</b>
            </span>
          ))}
      </span>
    </>
  );
}

export function Odds({ forecast }: { forecast: Forecast }): JSX.Element {
  return (
    <section class="odds">
      <h3>
        <Said text={forecast.title} />
      </h3>
      <Chances forecast={forecast} />
      <Workings lines={forecast.factors} />
      <p class="faint">{forecast.exact ? "Exact odds." : "An estimate, from sampled dice."}</p>
    </section>
  );
}
