import type { Label, Point } from "../wire";
import {
  type Box,
  bounds,
  clamp,
  distance,
  grown,
  holds,
  middle,
  spans,
  square,
  stations,
  step,
  sub,
  unit,
} from "./geometry";
import type { Plot } from "./survey";

/** Words, and the line through the middle of their letters. */
export type Inscription = { text: string; line: Point[]; size: number; kind: Plot["kind"] | "label" };

/** The mean advance of a spaced letter, as a share of its size. */
const ADVANCE = 0.52;

const isBuilt = ({ kind }: Plot): boolean => ["building", "village", "town", "fort"].includes(kind);

/** Letters every named feature, each where it is least in the way of the `crowd` and of those before it. */
export function inscriptions(
  plots: Plot[],
  labels: Label[],
  crowd: Point[],
  frame: Box,
  grain: number,
): Inscription[] {
  const size = clamp(Math.max(frame.right, frame.bottom) / 75, 0.85, 1.5) * Math.sqrt(grain);
  const page = grown(frame, -size);
  const done: Inscription[] = labels.map(({ text, at }) => ({
    text,
    size,
    kind: "label",
    line: level(at, text.length * size * ADVANCE, page),
  }));
  const taken = [...crowd, ...done.flatMap(({ line }) => samples(line))];
  const landmarks = plots.filter((plot) => plot.figure === "crossing" || isBuilt(plot));
  taken.push(...landmarks.flatMap(({ points }) => [...points, middle(bounds(points))]));

  for (const plot of plots) {
    if (!plot.name) continue;
    const small = plot.figure !== "area" || isBuilt(plot);
    const height = small ? size * 0.88 : size * 1.08;
    const length = plot.name.length * height * ADVANCE;
    const sites = plot.figure === "line" ? beside(plot, length, height, page) : [];
    if (!sites.length) sites.push(...upon(plot, length, height, page));
    const crowding = (line: Point[]): number =>
      samples(line).filter((at) => taken.some((other) => distance(at, other) < size * 1.25)).length;
    const line = sites
      .map((site) => ({ site, cost: crowding(site) }))
      .sort((a, b) => a.cost - b.cost)[0]?.site;
    if (!line) continue;
    done.push({ text: plot.name, line, size: height, kind: plot.kind });
    taken.push(...samples(line));
  }
  return done;
}

const samples = (line: Point[]): Point[] => stations(line, 1.2).map(({ at }) => at);

function level([x, y]: Point, length: number, page: Box): Point[] {
  const left = clamp(x - length / 2, page.left, Math.max(page.left, page.right - length));
  const down = clamp(y, page.top, page.bottom);
  return [
    [left, down],
    [left + length, down],
  ];
}

/** Stretches alongside a road or stream: straight ones first, about a third of the way along. */
function beside(plot: Plot, length: number, height: number, page: Box): Point[][] {
  const pace = length / 8;
  const marks = stations(plot.points, pace).map(({ at }) => at);
  const sites: { line: Point[]; cost: number }[] = [];
  for (let first = 0; first + 9 <= marks.length; first += Math.ceil(marks.length / 60)) {
    const run = marks.slice(first, first + 9);
    const [from, to] = [run[0], run[8]];
    if (!from || !to) continue;
    const way = unit(sub(to, from));
    const reading = way[0] < 0 ? run.toReversed() : run;
    const above = square(way[0] < 0 ? sub([0, 0], way) : way);
    const line = reading.map((at) =>
      step(at, above, (plot.width + (plot.kind === "marshy-stream" ? 1.5 : 0)) / 2 + height * 0.8),
    );
    if (!line.every((at) => holds(page, at))) continue;
    const bend = 1 - distance(from, to) / length;
    sites.push({ line, cost: bend * 12 + Math.abs(first / marks.length - 0.33) });
  }
  return sites.sort((a, b) => a.cost - b.cost).map(({ line }) => line);
}

/** Level lines across an area that is wide enough, or else round it. */
function upon(plot: Plot, length: number, height: number, page: Box): Point[][] {
  const whole = bounds(plot.points);
  const box = {
    left: Math.max(whole.left, page.left),
    right: Math.min(whole.right, page.right),
    top: Math.max(whole.top, page.top),
    bottom: Math.min(whole.bottom, page.bottom),
  };
  const [x, y] = middle(box);
  if (plot.figure !== "area") {
    const off = length / 2 + plot.width / 4 + height;
    const around: Point[] = [
      [x + off, y + height * 1.4],
      [x - off, y - height * 1.4],
      [x + off, y - height * 1.4],
      [x - off, y + height * 1.4],
    ];
    return around.map((at) => level(at, length, page));
  }
  const across = (isBuilt(plot) ? [] : [0.5, 0.35, 0.65, 0.2, 0.8]).flatMap((share) => {
    const down = box.top + (box.bottom - box.top) * share;
    return spans(plot.points, down).flatMap(([from, to]): Point[] => {
      const [left, right] = [Math.max(from, page.left), Math.min(to, page.right)];

      const centre = (left + right) / 2;
      const spare = Math.max((right - left - length) / 2 - height * 0.8, 0);
      return right - left > length * 0.85 ? [0, -spare, spare].map((off) => [centre + off, down]) : [];
    });
  });
  const off = height * (plot.kind === "hill" ? 2 : plot.kind === "fort" ? 1.4 : 0.9);
  const outside: Point[] = [
    [x, box.bottom + off],
    [x, box.top - off],
    [box.right + off + length / 2, y],
    [box.left - off - length / 2, y],
  ];
  return [...across, ...outside].map((at) => level(at, length, page));
}
