import type { JSX } from "preact";
import type { Point } from "../wire";
import {
  clamp,
  dot,
  grown,
  holds,
  inside,
  nearest,
  path,
  signedArea,
  square,
  stations,
  step,
  sub,
  times,
  unit,
} from "./geometry";
import { chance, scatter } from "./scatter";
import { ofKind, type Plot, type Survey } from "./survey";

/** Engravers light a map from the top left. */
const SHADE: Point = [0.6, 0.8];
/** The tint of a lone hill, and the most that a stack of contours may add up to. */
const TINT = { one: 0.17, all: 0.55 };

/** A contour farther off than this says nothing of which way a slope falls. */
const NEAR = 8;

/** A stroke that tapers down the slope. */
function stroke(top: Point, down: Point, length: number, half: number): string {
  const along = square(down);
  return path([step(top, along, half), step(top, down, length), step(top, along, -half)], true);
}

const downhill = (along: Point, hill: Plot): Point =>
  times(square(along), Math.sign(signedArea(hill.points)));

/** The contours that lie wholly round a hill. */
const below = (hill: Plot, hills: Plot[]): Plot[] =>
  hills.filter(
    (other) =>
      Math.abs(signedArea(other.points)) > Math.abs(signedArea(hill.points)) &&
      hill.points.filter((at) => inside(other.points, at)).length > hill.points.length / 2,
  );

/**
 * Tapering strokes down the slope, through which runs the contour that the rules use. A lone hill has a
 * second tier; terraces have none, so that there is clear paper between them.
 */
function hachures(hill: Plot, { grain, frame }: Survey, terraced: boolean): string {
  const luck = chance(hill.id);
  const area = signedArea(hill.points);
  const fall = Math.min(Math.sqrt(Math.abs(area)) / 9, terraced ? 0.8 : 1.15) * Math.sqrt(grain);
  const marks = stations(hill.points, 0.21 * grain, true);
  // A contour that is closed along the table's edge does not fall away there.
  const page = grown(frame, -0.4);
  const strokes = marks.flatMap(({ at }, nth) => {
    if (!holds(page, at)) return [];
    // Looking a little way each side fans the strokes round a corner.
    const [before, after] = [marks.at((nth - 5) % marks.length), marks[(nth + 5) % marks.length]].map(
      (mark) => (mark && holds(page, mark.at) ? mark.at : at),
    );
    const down = times(square(unit(sub(after ?? at, before ?? at))), Math.sign(area));
    const weight = (0.034 + 0.014 * dot(down, SHADE)) * grain;
    const tier = (from: number, to: number, half: number): string =>
      stroke(step(at, down, from * fall), down, (to - from) * fall, half);
    const upper = tier(-0.42 - luck() * 0.14, 0.55 + luck() * 0.2, weight);
    if (terraced || nth % 2) return [upper];
    return [upper, tier(0.62 + luck() * 0.1, 1.15 + luck() * 0.3, weight * 0.7)];
  });
  return strokes.join("");
}

/** Heavy strokes all over a steep slope. They fall as the nearest contour does, or else from its own edge. */
function scarp(plot: Plot, hills: Plot[], { grain, frame }: Survey): string {
  const luck = chance(plot.id);
  const strokes = scatter(plot.points, frame, 0.42 * grain, 0.5, luck).map((at) => {
    const ways = [plot, ...hills].map((hill) => ({ hill, ...nearest(hill.points, at, true) }));
    const { hill, along } = ways.reduce((best, one) =>
      one.gap < (best.hill === plot ? NEAR : best.gap) ? one : best,
    );
    const down = downhill(along, hill);
    return stroke(step(at, down, -0.3 * grain), down, (0.55 + luck() * 0.25) * grain, 0.055 * grain);
  });
  return strokes.join("");
}

export function Hills({ survey }: { survey: Survey }): JSX.Element {
  const hills = ofKind(survey, "hill");
  const feet = hills.map((hill) => below(hill, hills));
  const tallest = Math.max(...feet.map(({ length }) => length + 1));
  const terraced = (hill: Plot, nth: number): boolean =>
    Boolean(feet[nth]?.length) || feet.some((under) => under.includes(hill));
  return (
    <g>
      {hills.map((hill, nth) => (
        <g key={hill.id}>
          <path
            class="hill"
            d={path(hill.points, true)}
            fill-opacity={clamp(TINT.all / tallest, 0.05, TINT.one)}
          />
          <path class="hachures" d={hachures(hill, survey, terraced(hill, nth))} />
        </g>
      ))}
      {ofKind(survey, "steep").map((plot) => (
        <path key={plot.id} class="hachures" d={scarp(plot, hills, survey)} />
      ))}
    </g>
  );
}
