import type { JSX } from "preact";
import type { Point, Terrain } from "../wire";
import {
  bounds,
  inside,
  lie,
  middle,
  nearest,
  path,
  placed,
  square,
  stations,
  step,
  turned,
} from "./geometry";
import { type Chance, chance, scatter } from "./scatter";
import { ofKind, type Plot, type Survey, WATERS, WOODS } from "./survey";

type Sprig = { symbol: string; at: Point; size: number; angle?: number; kind: Terrain };
type Planting = { gap: number; jitter: number; size: number; symbols: string[] };

const TREES = ["tree-0", "tree-1", "tree-2"];
const PLANTINGS: Partial<Record<Terrain, Planting>> = {
  woods: { gap: 1.5, jitter: 0.7, size: 1, symbols: TREES },
  forest: { gap: 1.02, jitter: 0.55, size: 1.05, symbols: [...TREES, "pine", "pine"] },
  orchard: { gap: 1.15, jitter: 0, size: 0.68, symbols: ["tree-0"] },
  marsh: { gap: 1.35, jitter: 0.7, size: 0.95, symbols: ["tuft"] },
  swamp: { gap: 1.2, jitter: 0.7, size: 0.95, symbols: ["tuft", "tuft", "tree-1"] },
  broken: { gap: 1.25, jitter: 0.85, size: 1, symbols: ["rock", "scrub", "rock"] },
  boulders: { gap: 1.15, jitter: 0.8, size: 1.1, symbols: ["boulder-0", "boulder-1", "boulder-0", "rock"] },
};
const CLEARED: Terrain[] = ["crops", "boulders", "building", "village", "town", "fort", "trench"];
/** Where woods cover most of the table, their trees stand this much farther apart. */
const THINNING = 1.75;

function houses(plot: Plot, survey: Survey, luck: Chance): Sprig[] {
  const { grain } = survey;
  const town = plot.kind === "town";
  const angle = lie(plot.points);
  const squared = plot.points.map((point) => turned(point, angle));
  const box = bounds(squared);
  const gap = (town ? 0.95 : 1.05) * grain;
  const ways = ofKind(survey, "road", ...WATERS);
  const clear = (at: Point): boolean =>
    ways.every((way) => nearest(way.points, at).gap > way.width * 0.3 + 0.3);
  const sites = scatter(squared, box, gap, town ? 0 : 0.18, luck)
    .map((point) => turned(point, -angle))
    .filter((at) => clear(at) && nearest(plot.points, at, true).gap > 0.3 * grain)
    // A village straggles, unless it is only a few houses.
    .filter((_at, _nth, all) => town || all.length <= 6 || luck() < 0.6);
  return (sites.length ? sites : [middle(bounds(plot.points))]).map((at) => ({
    symbol: "house",
    at,
    size: grain * (0.66 + luck() * 0.16),
    angle: angle + (luck() < 0.3 ? 90 : 0),
    kind: plot.kind,
  }));
}

function sprigs(plot: Plot, survey: Survey): Sprig[] {
  const { grain, frame, clearing } = survey;
  const { kind } = plot;
  const luck = chance(plot.id);
  const pick = (symbols: string[]): string => symbols[Math.floor(luck() * symbols.length)] ?? "tuft";
  if (kind === "village" || kind === "town") return houses(plot, survey, luck);
  if (kind === "tree-line") {
    return stations(plot.points, 0.8 * grain).map(({ at }) => ({
      symbol: pick(TREES),
      at,
      size: grain * (0.72 + luck() * 0.2),
      kind,
    }));
  }
  if (kind === "marshy-stream") {
    return stations(plot.points, 0.95 * grain).map(({ at, along }, nth) => ({
      symbol: "tuft",
      at: step(at, square(along), (nth % 2 ? 1 : -1) * (plot.width / 2 + 0.15 + luck() * 0.45)),
      size: grain * 0.8,
      kind,
    }));
  }
  const planting = PLANTINGS[kind];
  if (!planting) return [];
  const fields = ofKind(survey, ...CLEARED).filter(
    (field) => field.id > plot.id || field.kind === "building",
  );
  const thinned = survey.wooded && WOODS.includes(kind) ? THINNING : 1;
  return scatter(plot.points, frame, planting.gap * grain * thinned, planting.jitter, luck)
    .filter((at) => !clearing.has(at) && !fields.some((field) => inside(field.points, at)))
    .map((at) => ({
      symbol: pick(planting.symbols),
      at,
      size: planting.size * grain * (1 + (luck() - 0.5) * 0.4 * planting.jitter),
      kind,
    }));
}

/** The flat tints, whose edges are the ones that the rules measure to. */
export function Washes({ survey }: { survey: Survey }): JSX.Element {
  const areas = survey.plots.filter(
    (plot) => plot.figure === "area" && !["hill", "building"].includes(plot.kind),
  );
  return (
    <g>
      {areas.map((plot) => {
        const outline = path(plot.points, true);
        const angle = plot.kind === "crops" ? lie(plot.points) : 0;
        const furrowed = plot.points.map((point) => turned(point, angle));
        return (
          <g key={plot.id}>
            <path class={`wash ${plot.kind}`} d={outline} />
            {plot.kind === "crops" && (
              <path d={path(furrowed, true)} transform={placed([0, 0], angle)} fill="url(#furrows)" />
            )}
            {plot.kind === "swamp" && <path d={outline} fill="url(#ripples)" />}
            {["crops", "orchard", "village"].includes(plot.kind) && <path class="posts" d={outline} />}
          </g>
        );
      })}
    </g>
  );
}

/** Trees, tufts, rocks and houses, the nearer drawn over the farther. */
export function Growth({ survey }: { survey: Survey }): JSX.Element {
  const all = survey.plots.flatMap((plot) => sprigs(plot, survey)).sort((a, b) => a.at[1] - b.at[1]);
  return (
    <g class="growth">
      {all.map(({ symbol, at, size, angle, kind }, nth) => (
        <use key={nth} class={kind} href={`#${symbol}`} transform={placed(at, angle, size)} />
      ))}
    </g>
  );
}
