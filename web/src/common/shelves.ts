import { api } from "../api";
import type { RulesetCard, ScenarioCard } from "../wire";
import { type Answer, useAnswer } from "./useAnswer";

/** A rule set and its built-in battles. */
export type Shelf = { about: RulesetCard; battles: ScenarioCard[] };

let fetched: Promise<Shelf[]> | undefined;

async function fetchShelves(): Promise<Shelf[]> {
  try {
    const [rulesets, cards] = await Promise.all([api.rulesets(), api.scenarios()]);
    return rulesets.map((about) => ({
      about,
      battles: cards.filter(({ scenario }) => scenario.ruleset === about.id),
    }));
  } catch (thrown) {
    fetched = undefined;
    throw thrown;
  }
}

/** They are part of the program, so they are fetched once. */
export const useShelves = (): Answer<Shelf[]> =>
  useAnswer(() => {
    fetched ??= fetchShelves();
    return fetched;
  }, []);

/** "1780–1781", or nothing if no battle has a date. */
export function yearsOf(battles: ScenarioCard[]): string {
  const years = battles.flatMap(({ scenario }) => /\d{4}/.exec(scenario.date ?? "") ?? []).toSorted();
  return [...new Set([...years.slice(0, 1), ...years.slice(-1)])].join("–");
}
