import type { OrderOfBattle } from "../wire";

export type Heading = { title?: string; date?: string };

const LONGEST = 80;

/** The battle's name and date, from a title at the head of its order of battle. */
export function headingOf({ lines: [first], skipped }: Pick<OrderOfBattle, "lines" | "skipped">): Heading {
  const text = first?.text.replace(/^[#|\s]+|[|\s]+$/g, "") ?? "";
  // A row of several cells is the columns' headings.
  if (!text || first?.line !== skipped[0]?.line || text.includes("|") || text.length > LONGEST) return {};
  const [, title, date] = /^(.+?), (.*\d{4})$/.exec(text) ?? [];
  return title ? { title, date } : { title: text };
}
