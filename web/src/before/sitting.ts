import { useState } from "preact/hooks";
import { recall, remember } from "../common/memory";
import { type Answers, given } from "../panel/answers";
import type { HouseFile } from "../study/HousePicker";
import type { PreBattleRequest } from "../wire";

/** All that the players have said. The server keeps none of it, so this browser does. */
export type Sitting = {
  seed: number;
  humans: [boolean, boolean];
  answers: Answers[];
  draft: Answers;
  finish: boolean;
  house?: HouseFile;
};

export const fresh = (): Sitting => ({
  seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0,
  humans: [true, false],
  answers: [],
  draft: {},
  finish: false,
});

export const forget = (ruleset: string): void => remember(`before.${ruleset}`, undefined);

export function useSitting(ruleset: string): [Sitting, (sitting: Sitting) => void] {
  const [sitting, set] = useState(() => recall<Sitting>(`before.${ruleset}`) ?? fresh());
  const keep = (next: Sitting): void => {
    remember(`before.${ruleset}`, next);
    set(next);
  };
  return [sitting, keep];
}

export const request = ({ house, draft, ...rest }: Sitting): PreBattleRequest => ({
  ...rest,
  draft: given(draft),
  house: house?.text,
});

export const answered = (sitting: Sitting, finish: boolean): Sitting => ({
  ...sitting,
  answers: [...sitting.answers, given(sitting.draft)],
  draft: {},
  finish,
});

/** Back to the last question that a person answered, with his answer to hand. */
export const takenBack = (sitting: Sitting): Sitting => ({
  ...sitting,
  answers: sitting.answers.slice(0, -1),
  draft: sitting.answers.at(-1) ?? {},
  finish: false,
});
