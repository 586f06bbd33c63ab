// A scenario's own changes to its rules: `[rules."ID"]`.

import { same } from "../study/Numbers";
import type { Doc, RuleView } from "../wire";
import { get, isTable, putTidily } from "./doc";

/** The file may give only part of a table of numbers. */
function overlaid(usual: unknown, given: unknown): unknown {
  if (!isTable(usual) || !isTable(given)) return given ?? usual;
  const keys = [...new Set([...Object.keys(usual), ...Object.keys(given)])];
  return Object.fromEntries(keys.map((key) => [key, overlaid(usual[key], given[key])]));
}

export const usualValues = (rule: RuleView): Doc => rule.defaults ?? rule.values;

export function valuesIn(doc: Doc, rule: RuleView): Doc {
  const values = overlaid(usualValues(rule), get(doc, ["rules", rule.id]));
  return isTable(values) ? values : usualValues(rule);
}

/** The file keeps only what differs from the rulebook. */
export function withValues(doc: Doc, rule: RuleView, values: Doc): Doc {
  const usual = usualValues(rule);
  const own = Object.entries(values).filter(([key, value]) => !same(value, usual[key]));
  return putTidily(doc, ["rules", rule.id], Object.fromEntries(own), 0);
}

/** Whether it has numbers that say who wins. */
export const decidesVictory = ({ id, values }: RuleView): boolean =>
  /\.(victory\.|post\.score)/.test(id) && Object.keys(values).some((key) => key !== "on");
