import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import type { About, RuleView, ScenarioCard } from "../src/wire";
import { Rig } from "./rig";

const rig = new Rig();
const CLIENT = resolve(import.meta.dirname, "..");

const ask = async <Reply>(route: string): Promise<Reply> => (await fetch(`${rig.url}/api/v1${route}`)).json();
const literal = (text: string): string => text.replace(/[^\w ]/g, "\\$&");

/** Whatever would give away a rule set, one of its battles or one of its rules. */
async function telltales(): Promise<RegExp[]> {
  const [rulesets, battles] = await Promise.all([
    ask<About[]>("/rulesets"),
    ask<ScenarioCard[]>("/scenarios"),
  ]);
  const books = await Promise.all(rulesets.map(({ id }) => ask<RuleView[]>(`/rulesets/${id}/rules`)));
  const prefixes = new Set(books.flat().map(({ id }) => id.split(".")[0]));
  const names = [
    // "Name 1700-1800: a period" is known by its name alone.
    ...rulesets.flatMap(({ id, title }) => [id, title.replace(/(:| \d).*/, "")]),
    ...battles.flatMap(({ id, scenario }) => [id, scenario.title]),
  ];
  return [
    ...names.map((name) => new RegExp(`\\b${literal(name)}\\b`, "i")),
    ...[...prefixes].map((prefix) => new RegExp(`\\b${prefix}\\.|["'\`]${prefix}["'\`]`)),
  ];
}

test("the client names no rule set, battle or rule of those that the server has", async () => {
  const signs = await telltales();
  const found = (file: string): string[] => {
    const text = readFileSync(join(CLIENT, file), "utf8");
    return signs.flatMap((sign) => sign.exec(text) ?? []).map((name) => `${file}: ${name}`);
  };
  const sources = readdirSync(join(CLIENT, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.includes("."))
    .map((file) => join("src", file));
  expect(sources).toContain(join("src", "main.tsx"));
  expect(["index.html", ...sources].flatMap(found)).toEqual([]);
  // The search does find them where they are.
  for (const test of ["cowpens", "action-reaction", "on-war"])
    expect(found(`tests/${test}.test.ts`), test).not.toEqual([]);
});
