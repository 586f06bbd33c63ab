import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Said } from "../common/Book";
import { Problem } from "../common/bits";
import { Typed } from "../common/Typed";
import { useAnswer } from "../common/useAnswer";
import { capital } from "../common/words";
import type { Answers } from "../panel/answers";
import type { Field, Reckoning } from "../wire";
import { chanceOf, figure, merged, type Span, sweep, usualSpan } from "./sweep";

type Props = { field: Field; situation: Answers; reckon: (situations: Answers[]) => Promise<Reckoning[]> };

const ENDS: (keyof Span)[] = ["from", "to", "step"];

/** The odds for each value of one key, with the rest of the situation as it is. */
export function Over({ field, situation, reckon }: Props): JSX.Element {
  const [span, setSpan] = useState(usualSpan(field));
  const { value: rows = [], error } = useAnswer(async () => {
    const steps = sweep(field, span);
    const reckonings = await reckon(steps.map(({ value }) => ({ ...situation, [field.name]: value })));
    return reckonings.map((one, nth) => ({ ...one, label: steps[nth]?.label ?? "" }));
  }, [span, situation, reckon]);
  const outcomes = merged(rows.map(({ chances }) => chances?.outcomes ?? []));
  return (
    <>
      {span && (
        <div class="actions">
          {ENDS.map((end) => (
            <label key={end} class="field-row">
              {capital(end)}
              <Typed
                type="number"
                step="any"
                value={span[end]}
                commit={(box) => setSpan({ ...span, [end]: box.valueAsNumber })}
              />
            </label>
          ))}
        </div>
      )}
      <Problem text={error?.message} />
      <div class="over-table">
        <table aria-label={`Odds by ${field.name}`}>
          <thead>
            <tr>
              <th>{field.name}</th>
              {outcomes.map((outcome) => (
                <th key={outcome}>
                  <Said text={outcome} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, chances, refusal }) => (
              <tr key={label}>
                <th scope="row">
                  <Said text={label} />
                </th>
                {chances ? (
                  outcomes.map((outcome) => (
                    <td key={outcome} style={{ "--share": chanceOf(chances.outcomes, outcome) }}>
                      {chances.exact ? "" : "≈"}
                      {figure(chanceOf(chances.outcomes, outcome))}
                    </td>
                  ))
                ) : (
                  <td colSpan={outcomes.length || 1} class="refused faint">
                    <Said text={refusal?.replace(/( \([a-z0-9.-]+\))?; [^;]*$/, "") ?? ""} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
