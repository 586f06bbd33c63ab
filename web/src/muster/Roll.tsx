import type { JSX } from "preact";
import { capital } from "../common/words";
import type { HeadCount, Mends, OrderOfBattle } from "../wire";
import { type Row, rowsOf } from "./rows";

const FIGURES = new Intl.NumberFormat("en");

export const figure = (many: number): string => FIGURES.format(many);

const kindOf = ({ type, quality, nation, weapon }: HeadCount): string =>
  [type?.replace("-", " "), quality, nation, weapon].filter(Boolean).join(", ");

type Props = {
  order: OrderOfBattle;
  mends: Mends;
  mending: number | undefined;
  mender: (line: number) => JSX.Element;
  onLine: (line: number | undefined) => void;
};

/** The file as it reads, by side and command, with the line being mended open in its place. */
export function Roll({ order, mends, mending, mender, onLine }: Props): JSX.Element {
  const doubts = new Map<number, string[]>();
  for (const { concern, lines, text } of order.warnings) {
    // One that runs through the whole file is said once, beside the table.
    if (concern === "assumed" || (lines.length > 1 && lines.length >= order.units.length)) continue;
    for (const line of lines) doubts.set(line, [...(doubts.get(line) ?? []), text]);
  }
  const mended = new Set(mends.lines.map(({ line }) => line));
  const rows = rowsOf(order);
  const shown = rows.map((row, nth) => (
    <tr key={nth} class={`import-${row.kind}`}>
      <td class="import-line">
        {row.lines.map((line) => (
          <button
            key={line}
            type="button"
            class={mended.has(line) ? "mended" : undefined}
            data-line={line}
            aria-label={`Mend line ${line}${mended.has(line) ? " again" : ""}`}
            aria-expanded={line === mending}
            onClick={() => onLine(line === mending ? undefined : line)}
          >
            {line}
            {mended.has(line) && "*"}
          </button>
        ))}
      </td>
      <Cells row={row} doubts={row.lines.flatMap((line) => doubts.get(line) ?? [])} />
    </tr>
  ));
  const after = mending === undefined ? 0 : rows.findIndex((row) => row.lines.includes(mending)) + 1;
  // Three bodies, so that the open line keeps its place, and the focus, as rows come and go round it.
  return (
    <table class="import-roll">
      <thead>
        <tr>
          <th class="import-line">Line</th>
          <th>Press a line’s number to mend it</th>
          <th class="import-number">Men</th>
          <th class="import-number">Guns</th>
        </tr>
      </thead>
      <tbody>{shown.slice(0, after)}</tbody>
      <tbody>
        {mending !== undefined && (
          <tr>
            <td colSpan={4}>{mender(mending)}</td>
          </tr>
        )}
      </tbody>
      <tbody>{shown.slice(after)}</tbody>
    </table>
  );
}

function Cells({ row, doubts }: { row: Row; doubts: string[] }): JSX.Element {
  const said = doubts.map((text) => (
    <span key={text} class="import-doubt">
      {capital(text)}
    </span>
  ));
  if (row.kind === "skipped") {
    return (
      <td colSpan={3}>
        <i>{row.why}.</i> {row.text.slice(0, 160)}
        {said}
      </td>
    );
  }
  const { men, guns } = row.kind === "unit" ? row.unit : row.sum;
  return (
    <>
      {row.kind === "unit" ? (
        <td>
          {row.unit.name} <span class="faint import-kind">{kindOf(row.unit)}</span>
          {said}
        </td>
      ) : (
        <th scope="row">
          {row.name} <span class="faint">{row.leader}</span>
          {said}
        </th>
      )}
      <td class="import-number">
        {row.kind === "unit" && row.unit.estimate && "c. "}
        {men === null ? "–" : figure(men)}
      </td>
      <td class="import-number">{guns > 0 && figure(guns)}</td>
    </>
  );
}
