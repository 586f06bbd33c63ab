import type { JSX } from "preact";
import { RuleChip, Said } from "../common/Book";
import { Prose, Swatch } from "../common/bits";
import { coatOf, count, percent, SIDES } from "../common/words";
import { Pips } from "../panel/Tracks";
import type { EndReport, Scenario, Side } from "../wire";
import { luckWords } from "./luck";

type Props = { scenario: Scenario; report: EndReport };

function Returns({ scenario, report, side }: Props & { side: Side }): JSX.Element {
  const luck = report.luck[side];
  const share = report.verdict.losses[side];
  const hurt = report.losses.filter(
    (unit) => unit.side === side && (unit.strength < unit.full_strength || unit.presence === "lost"),
  );
  return (
    <section class={`returns ${coatOf(scenario, side)}`} aria-label={scenario.sides[side].name}>
      <h3>
        <Swatch scenario={scenario} side={side} />
        {scenario.sides[side].name}
      </h3>
      <p>
        <b class="large">{percent(share)}</b> of their strength lost
      </p>
      <span class="gauge">
        <i style={{ width: percent(share).replace(/[<>]/, "") }} />
      </span>
      <p>
        <b>{luckWords(luck)}.</b>{" "}
        {luck.dice > 0 &&
          `${luck.successes} of ${count(luck.dice, "roll")} succeeded, where ${luck.expected.toFixed(1)} were expected.`}
      </p>
      <table>
        <tbody>
          {hurt.map((unit) => (
            <tr key={unit.unit} class={unit.presence}>
              <td>
                {unit.name} {unit.presence === "lost" && <em>lost</em>}
              </td>
              <td>
                <Pips label="strength" value={unit.strength} limit={unit.full_strength} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function footnote({ verdict, overrides, rewinds, seed }: EndReport): string {
  return [
    count(verdict.turns, "turn"),
    overrides > 0 && count(overrides, "override"),
    rewinds > 0 && count(rewinds, "rewind or mend", "rewinds or mends"),
    `dice from seed ${seed}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The verdict, losses and luck, and what happened on the day. */
export function Findings({ scenario, report }: Props): JSX.Element {
  return (
    <>
      <p class="reason">
        <Said text={report.verdict.reason} /> <RuleChip rule={report.verdict.rule} />
      </p>
      <div class="armies">
        {SIDES.map((side) => (
          <Returns key={side} scenario={scenario} report={report} side={side} />
        ))}
      </div>
      {scenario.history && (
        <div class="reading">
          <h3>What really happened</h3>
          <Prose text={scenario.history} />
        </div>
      )}
      <p class="faint">{footnote(report)}</p>
    </>
  );
}
