import { call } from "../api";
import { go } from "../common/address";
import { sitDown } from "../game/seats";
import type { NewStudy, ReplayRequest, Seating, StudyCard, StudyResults } from "../wire";
import { noteTrial, type Trial } from "./trials";

/** Enough to show a lean of ten points, and few enough to wait for. */
export const USUAL_GAMES = 200;

const study = (id: string): string => `/studies/${encodeURIComponent(id)}`;

export const lab = {
  studies: () => call<StudyCard[]>("GET", "/studies"),
  card: (id: string) => call<StudyCard>("GET", study(id)),
  stop: (id: string) => call<StudyCard>("POST", `${study(id)}/stop`),
  results: (id: string) => call<StudyResults>("GET", `${study(id)}/results`),
  address: (id: string, file: "report" | "csv") => `/api/v1${study(id)}/${file}`,
};

/** Starts a study, and goes to watch it. */
export async function playTest(
  trial: Trial,
  given: Omit<NewStudy, "games"> & { games?: number },
): Promise<void> {
  const { id } = await call<StudyCard>("POST", "/studies", { body: { games: USUAL_GAMES, ...given } });
  noteTrial(id, trial);
  go(`/study/${id}`);
}

export async function watchBattle(id: string, body: ReplayRequest): Promise<void> {
  sitDown(await call<Seating>("POST", `${study(id)}/replay`, { body }));
}
