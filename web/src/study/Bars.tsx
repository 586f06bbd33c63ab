import type { JSX } from "preact";
import { Said } from "../common/Book";
import { capital } from "../common/words";
import type { Chance, Reckoning } from "../wire";
import { chanceOf, figure, merged } from "./sweep";

export const LETTERS = ["A", "B"];

function Chart({ title, lists }: { title: string; lists: Chance[][] }): JSX.Element {
  const most = Math.max(...lists.flat().map(({ p }) => p));
  return (
    <table class="bars">
      <caption>{title}</caption>
      <tbody>
        {merged(lists).map((outcome) => (
          <tr key={outcome}>
            <th scope="row">
              <Said text={capital(outcome)} />
            </th>
            <td>
              {lists.map((list, nth) => (
                <div key={nth} class={`series-${nth}`}>
                  {lists.length > 1 && <b>{LETTERS[nth]}</b>}
                  <i style={{ width: `${(chanceOf(list, outcome) / most) * 72}%` }} />
                  {figure(chanceOf(list, outcome))}
                </div>
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The odds of one situation, or of two together. */
export function Bars({ reckonings }: { reckonings: Reckoning[] }): JSX.Element | null {
  const all = reckonings.map(({ chances }) => chances);
  const [some] = all.filter((one) => one !== null);
  if (!some) return null;
  const exact = all.every((one) => one?.exact ?? true);
  return (
    <>
      <Chart
        title={exact ? "Exact odds" : "An estimate, from sampled dice"}
        lists={all.map((one) => one?.outcomes ?? [])}
      />
      {some.breakdowns?.map(({ title }, nth) => {
        const parts = all.map((one) => one?.breakdowns?.[nth]);
        const means = parts.map((part) => part?.mean.toFixed(1) ?? "–").join(" and ");
        return (
          <Chart
            key={title}
            title={`${title}: ${means} on average`}
            lists={parts.map((part) => part?.outcomes ?? [])}
          />
        );
      })}
    </>
  );
}
