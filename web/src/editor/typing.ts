// Values as a designer types and reads them.

import { typedNumber } from "../study/Numbers";
import { isTable } from "./doc";

/** A value as the file would give it on one line. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isTable(value)) return JSON.stringify(value);
  const pair = ([key, inner]: [string, unknown]): string =>
    `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${inline(inner)}`;
  return `{ ${Object.entries(value).map(pair).join(", ")} }`;
}

/** "1,100" is a count of men, and "1,5" a length. What is no number is kept as typed, for the server to name. */
export const readNumber = (text: string): number | string =>
  typedNumber(text.replace(/(?<=\d),(?=\d{3}\b)/g, "").replace(/^(-?\d+),(\d\d?)$/, "$1.$2"));

/** "1,200 x 1,700", "3, 4" or "3,4". */
export function readNumbers(typed: string): (number | string)[] {
  const text = typed.replace(/^\s*\[|\]\s*$/g, "");
  const spaced = text.split(/,?\s+(?:by\s)?|[x×;]/).filter(Boolean);
  return (spaced.length > 1 ? spaced : text.split(",").filter(Boolean)).map(readNumber);
}

const WORDS: Record<string, boolean> = { yes: true, true: true, no: false, false: false };

/** "the mill, the church" is a list, and "last: 1, moon: yes" a table. Anything else is left as it was typed. */
export function readPlain(typed: string): unknown {
  if (/^\s*[[{"']/.test(typed)) return typed;
  const parts = typed.split(",").flatMap((part) => part.trim() || []);
  const pairs = parts.map((part) => part.split(/\s*[:=]\s*/));
  if (!pairs.length || pairs.some((pair) => pair.length !== 2))
    return parts.length > 1 ? parts.map(readNumber) : typed;
  return Object.fromEntries(
    pairs.map(([key, word = ""]) => [key, Object.hasOwn(WORDS, word) ? WORDS[word] : readNumber(word)]),
  );
}

/** The other way, for a value that would be read back the same; or else as the file has it. */
export function plain(value: unknown): string {
  const word = (one: unknown): string => (typeof one === "boolean" ? (one ? "yes" : "no") : `${one}`);
  const pairs = isTable(value) ? Object.entries(value).map(([key, one]) => `${key}: ${word(one)}`) : [value];
  const text = pairs.flat().join(", ");
  return inline(readPlain(text)) === inline(value) ? text : inline(value);
}
