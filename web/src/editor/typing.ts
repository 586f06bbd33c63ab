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
