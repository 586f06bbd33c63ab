import { count } from "../common/words";
import type { Field, Form, JsonValue } from "../wire";

export type Answers = Record<string, JsonValue>;

export const defaults = (fields: Field[]): Answers =>
  Object.fromEntries(fields.map((field) => [field.name, field.default]));

/** A field that is left out takes its default, which need not itself be a value that could be sent. */
export const given = (values: Answers): Answers =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));

/** One whole answer to a form. */
export type Way = { label: string; values: Answers; usual: boolean };

const MOST_WAYS = 6;

/** Every answer to a form that is only a flag or one short list; otherwise null. */
export function waysOf({ fields: [field, ...more] }: Form): Way[] | null {
  if (!field || more.length) return null;
  const { name, kind, label } = field;
  const flag = [
    { value: true, label },
    { value: false, label: "No" },
  ];
  const options = kind.type === "choice" ? kind.options : kind.type === "flag" ? flag : [];
  if (!options.length || options.length > MOST_WAYS) return null;
  return options.map(({ value, label }) => ({
    label,
    values: { [name]: value },
    usual: value === field.default,
  }));
}

/** "2 dice", "1 D12", "3 dice marked 1, 1, 2, 2, 3, 3". */
export function diceWords(many: number, faces: number[]): string {
  const dice = count(many, "die", "dice");
  if (faces.some((face, nth) => face !== nth + 1)) return `${dice} marked ${faces.join(", ")}`;
  return faces.length === 6 ? dice : `${many} D${faces.length}`;
}

/**
 * The faces in "6 2 5" or "6,2,5"; or in "625", if every face is a single digit. A D10's ten may be typed as
 * the 0 that it shows. Null if any is not a face.
 */
export function readDice(text: string, faces: number[]): number[] | null {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  const typed = faces.every((face) => face < 10) ? [...words.join("")] : words;
  const tenSided = Math.max(...faces) === 10 && !faces.includes(0);
  const dice = typed.map((die) => (tenSided && die === "0" ? "10" : die));
  return dice.every((die) => /^\d+$/.test(die) && faces.includes(Number(die))) ? dice.map(Number) : null;
}
