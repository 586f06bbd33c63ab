import type { Feature, Point, Scenario, Terrain, Token } from "../wire";
import { corners } from "./footprint";
import { type Box, lengthOf, signedArea, smooth } from "./geometry";
import { type Inscription, inscriptions } from "./lettering";
import { Clearing } from "./scatter";
import type { Sheet } from "./sheet";

/** All of a scenario that is engraved, or that lettering keeps clear of. */
export type Ground = Pick<Scenario, "terrain" | "labels" | "objectives">;

/** A feature with its points on the sheet, curved if nature made it. */
export type Plot = Feature & { id: number };

/** All that the layers of the map share. */
export type Survey = {
  plots: Plot[];
  frame: Box;
  /** The size of trees, tufts and strokes: coarser on a thumbnail, or a table too large to draw finely. */
  grain: number;
  /** Woods cover most of the table, and are drawn lightly so that the rest can be read through them. */
  wooded: boolean;
  clearing: Clearing;
  inscriptions: Inscription[];
};

export const WATERS: Terrain[] = ["stream", "marshy-stream", "river"];
export const WOODS: Terrain[] = ["woods", "forest"];
const CURVED: Terrain[] = [
  ...WATERS,
  ...WOODS,
  "road",
  "hill",
  "steep",
  "broken",
  "boulders",
  "marsh",
  "swamp",
];
/** Square inches of cover, and inches of line, that can be drawn at the finest grain and still pan freely. */
const AREA_BUDGET = 7000;
const LINE_BUDGET = 6000;

/** Lettering keeps clear of where the `tokens` start. */
export function survey(ground: Ground, tokens: Token[], sheet: Sheet, finest: number): Survey {
  const plots = ground.terrain.map((feature, id): Plot => {
    const points: Point[] = feature.points.map(sheet.draw);
    const curved = CURVED.includes(feature.kind);
    return { ...feature, id, points: curved ? smooth(points, feature.figure === "area") : points };
  });
  const cover = plots.filter((plot) => plot.figure === "area" && plot.kind !== "hill");
  const areaOf = (some: Plot[]): number =>
    some.reduce((sum, plot) => sum + Math.abs(signedArea(plot.points)), 0);
  const wooded = areaOf(cover.filter(({ kind }) => WOODS.includes(kind))) > 0.7 * sheet.width * sheet.height;
  const length = plots.reduce((sum, plot) => sum + lengthOf(plot.points), 0);
  const grain = Math.max(finest, Math.sqrt(areaOf(cover) / AREA_BUDGET), length / LINE_BUDGET);
  const frame = { left: 0, top: 0, right: sheet.width, bottom: sheet.height };
  const labels = ground.labels.map(({ text, at }) => ({ text, at: sheet.draw(at) }));
  const crowd = [...tokens.flatMap(corners), ...ground.objectives.map(({ at }) => at)].map(sheet.draw);
  const lettered = inscriptions(plots, labels, crowd, frame, finest);

  const clearing = new Clearing(0.4 * grain);
  for (const plot of plots) {
    if (plot.figure === "line") clearing.clear(plot.points, plot.width + 0.9 * grain);
  }
  for (const { line, size } of lettered) clearing.clear(line, size + 0.9 * grain);
  return { plots, frame, grain, wooded, clearing, inscriptions: lettered };
}

export const ofKind = (survey: Survey, ...kinds: Terrain[]): Plot[] =>
  survey.plots.filter((plot) => kinds.includes(plot.kind));
