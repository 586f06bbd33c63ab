import { useState } from "preact/hooks";
import { recall, remember } from "../common/memory";
import type { HouseFile } from "./HousePicker";

/** The house rules in hand for a rule set, saved or not. The rules page and the odds page share them. */
export function useDesk(ruleset: string): [HouseFile | undefined, (house: HouseFile | undefined) => void] {
  const [house, set] = useState(() => recall<HouseFile>(`house.${ruleset}`));
  const keep = (next: HouseFile | undefined): void => {
    remember(`house.${ruleset}`, next);
    set(next);
  };
  return [house, keep];
}
