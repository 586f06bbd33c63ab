import type { Figure, Terrain } from "../wire";

/** Ground may run so many inches past the table's edge. */
export const OVERHANG = 24;

const AREA = { figure: "area", width: 0 } as const;
const WAY = { figure: "line", width: 1 } as const;
const BARRIER = { figure: "line", width: 0.5 } as const;

/** How each kind of ground is drawn, and its width unless the file gives one. */
export const KINDS: Record<Terrain, { figure: Figure; width: number }> = {
  hill: AREA,
  crops: AREA,
  orchard: AREA,
  woods: AREA,
  forest: AREA,
  broken: AREA,
  boulders: AREA,
  steep: AREA,
  marsh: AREA,
  swamp: AREA,
  building: AREA,
  village: AREA,
  town: AREA,
  fort: AREA,
  trench: AREA,
  road: WAY,
  stream: WAY,
  "marshy-stream": WAY,
  river: WAY,
  "tree-line": BARRIER,
  hedge: BARRIER,
  fence: BARRIER,
  wall: BARRIER,
  works: BARRIER,
  "hasty-works": BARRIER,
  ford: { figure: "crossing", width: 3 },
  bridge: { figure: "crossing", width: 1 },
};

export const isKind = (word: string): word is Terrain => Object.hasOwn(KINDS, word);
