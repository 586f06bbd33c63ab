import type { Chance, Field, JsonValue } from "../wire";

/** The most rows in a table over one key. */
const MOST_ROWS = 20;

export type Span = { from: number; to: number; step: number };

/** Where a table over a number begins and ends, until the user says otherwise. */
export function usualSpan({ kind, default: usual }: Field): Span | null {
  if (kind.type !== "number") return null;
  if (kind.whole && kind.max - kind.min < MOST_ROWS) return { from: kind.min, to: kind.max, step: 1 };
  const step = Math.max(Math.round(Number(usual) / 6), 1);
  const from = Math.max(kind.min, step);
  return { from, to: Math.min(kind.max, from + 11 * step), step };
}

/** The values of a key, each with its label. */
export function sweep({ kind }: Field, span: Span | null): { label: string; value: JsonValue }[] {
  if (kind.type === "choice") return kind.options.slice(0, MOST_ROWS);
  if (kind.type === "flag") return [false, true].map((value) => ({ label: value ? "yes" : "no", value }));
  if (kind.type !== "number" || !span || !(span.step > 0)) return [];
  const steps = Array.from({ length: MOST_ROWS }, (_, nth) =>
    Number((span.from + nth * span.step).toFixed(6)),
  );
  return steps
    .filter((value) => value <= span.to)
    .map((value) => ({ label: `${value}${kind.inches ? "″" : ""}`, value }));
}

/** Every outcome of several lists, keeping the order of each as far as may be. */
export function merged(lists: Chance[][]): string[] {
  const all: string[] = [];
  for (const list of lists) {
    let at = 0;
    for (const { outcome } of list) {
      if (!all.includes(outcome)) all.splice(at, 0, outcome);
      at = all.indexOf(outcome) + 1;
    }
  }
  return all;
}

export const chanceOf = (list: Chance[], outcome: string): number =>
  list.find((one) => one.outcome === outcome)?.p ?? 0;

/** To a tenth, and never rounded to nothing or to a certainty. */
export function figure(p: number): string {
  if (p < 1e-12) return "–";
  if (p < 0.0005) return "<0.1%";
  return p >= 0.9995 && p < 1 - 1e-12 ? ">99.9%" : `${(p * 100).toFixed(1)}%`;
}
