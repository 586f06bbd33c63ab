import { isTable } from "./doc";

/** A value as the file would give it on one line. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isTable(value)) return JSON.stringify(value);
  const pair = ([key, inner]: [string, unknown]): string =>
    `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${inline(inner)}`;
  return `{ ${Object.entries(value).map(pair).join(", ")} }`;
}
