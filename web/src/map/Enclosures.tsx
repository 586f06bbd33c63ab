import type { JSX } from "preact";
import type { Point } from "../wire";
import { between, bounds, lie, middle, path, placed, square, stations, step, turned } from "./geometry";
import { chance } from "./scatter";
import { ofKind, type Plot, type Survey } from "./survey";

type Props = { plot: Plot; grain: number };

/** Dry stone: two faces, with uneven joints between them. */
function Wall({ plot, grain }: Props): JSX.Element {
  const luck = chance(plot.id);
  const width = 0.36 * grain;
  const joints = stations(plot.points, 0.42 * grain).map(({ at, along }) => {
    const end = (way: number): Point =>
      step(step(at, along, (luck() - 0.5) * 0.22 * grain), square(along), (way * width) / 2);
    return path([end(-1), end(1)]);
  });
  return (
    <g class="coat wall">
      <path class="faces" d={path(plot.points)} stroke-width={width + 0.12 * grain} />
      <path class="coping" d={path(plot.points)} stroke-width={width} />
      <path class="faces" d={joints.join("")} stroke-width={0.05 * grain} />
    </g>
  );
}

/** A rail, with a crossed pair of stakes at each post. */
function Fence({ plot, grain }: Props): JSX.Element {
  const arm = 0.17 * grain;
  const stakes = stations(plot.points, 0.95 * grain).flatMap(({ at, along }) =>
    [-1, 1].map((lean) =>
      path([-1, 1].map((way) => step(step(at, square(along), way * arm), along, way * lean * arm * 0.7))),
    ),
  );
  return <path class="coat fence" d={path(plot.points) + stakes.join("")} stroke-width={0.065 * grain} />;
}

/** Overlapping bushes, inked first and coloured after so that only their outer edge is lined. */
function Hedge({ plot, grain }: Props): JSX.Element {
  const luck = chance(plot.id);
  const bushes = stations(plot.points, 0.3 * grain).map(({ at, along }) =>
    step(at, square(along), (luck() - 0.5) * 0.26 * grain),
  );
  const dots = bushes.map((at) => `${path([at])}h.001`).join("");
  return (
    <g class="coat hedge">
      <path class="twigs" d={dots} stroke-width={0.56 * grain} />
      <path class="leaves" d={dots} stroke-width={0.46 * grain} />
      <path class="twigs" d={dots} stroke-width={0.08 * grain} />
    </g>
  );
}

/** A hipped roof that fills the building's own outline. */
function Building({ plot }: Props): JSX.Element {
  const angle = lie(plot.points);
  const box = bounds(plot.points.map((point) => turned(point, angle)));
  const [, y] = middle(box);
  const hip = Math.min(box.bottom - box.top, (box.right - box.left) * 0.6) / 2;
  const [west, east] = [box.left + hip, box.right - hip].map((x) => turned([x, y], -angle)) as [Point, Point];
  const nearer = (corner: Point): Point => (turned(corner, angle)[0] < middle(box)[0] ? west : east);
  const shaded = plot.points.filter((corner) => turned(corner, angle)[1] > y);
  const eaves = shaded.toSorted((a, b) => turned(a, angle)[0] - turned(b, angle)[0]);
  const hips = plot.points.map((corner) => path([corner, nearer(corner)]));
  const outline = path(plot.points, true);
  const [x0, y0] = between(west, east, 0.25);
  return (
    <g class="building">
      <path class="cast" d={outline} transform={placed([0.14, 0.18])} />
      <path class="roof" d={outline} />
      <path class="lee" d={path([west, ...eaves, east], true)} />
      <path class="ridge" d={path([west, east]) + hips.join("")} />
      <rect class="chimney" x={x0 - 0.12} y={y0 - 0.12} width={0.24} height={0.24} />
    </g>
  );
}

const DRAWN = { fence: Fence, wall: Wall, hedge: Hedge, building: Building };

export function Enclosures({ survey }: { survey: Survey }): JSX.Element {
  return (
    <g>
      {Object.entries(DRAWN).flatMap(([kind, Drawn]) =>
        ofKind(survey, kind as keyof typeof DRAWN).map((plot) => (
          <Drawn key={plot.id} plot={plot} grain={survey.grain} />
        )),
      )}
    </g>
  );
}
