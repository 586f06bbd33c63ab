import type { JSX, TargetedPointerEvent } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { coatOf } from "../common/words";
import { clamp, distance, path, placed } from "../map/geometry";
import { Objectives } from "../map/Objectives";
import { Sheet } from "../map/sheet";
import { Terrain } from "../map/Terrain";
import type { Answers } from "../panel/answers";
import type { Point, Scenario, Side, Token } from "../wire";
import type { Pin } from "./pins";

/** In the chart's own pixels: its width, and how near a pin a press takes hold of it. */
const ACROSS = 760;
const GRIP = 34;
/** Pins land on quarter inches. */
const STEP = 0.25;
const NOBODY: Token[] = [];

type Props = {
  scenario: Scenario;
  side: Side | null;
  zone: Point[];
  pins: Pin[];
  set: (values: Answers) => void;
};

/** The table so far. Pins are dragged, and a press anywhere else brings the last one held. */
export function Chart({ scenario, side, zone, pins, set }: Props): JSX.Element {
  const { table, objectives, sides } = scenario;
  const sheet = useMemo(() => new Sheet(table, 0), [table.width, table.depth]);
  const lens = new Sheet(table, 0, ACROSS / table.width);
  const [held, setHeld] = useState<number>();
  const chosen = Math.min(held ?? 0, pins.length - 1);
  const dragging = useRef<number | undefined>(undefined);

  const under = (event: TargetedPointerEvent<SVGSVGElement>): Point => {
    const screen = event.currentTarget.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screen);
    const [across, up] = sheet.onTable([x, y]);
    const snap = (inches: number, most: number): number => clamp(Math.round(inches / STEP) * STEP, 0, most);
    return [snap(across, table.width), snap(up, table.depth)];
  };
  const bring = (nth: number | undefined, to: Point): void => {
    const pin = pins[nth ?? -1];
    if (pin && distance(pin.at, to) > 0) set(pin.moved(to));
  };
  const press = (event: TargetedPointerEvent<SVGSVGElement>): void => {
    const gaps = pins.map((pin) => distance(pin.at, under(event)) * lens.scale);
    const gripped = Math.min(...gaps) < GRIP;
    dragging.current = gripped ? gaps.indexOf(Math.min(...gaps)) : chosen;
    setHeld(dragging.current);
    if (!gripped) bring(chosen, under(event));
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const edge = (own: Side): JSX.Element => <p class={`edge ${coatOf(scenario, own)}`}>{sides[own].name}</p>;
  return (
    <figure class="chart">
      {edge(1)}
      <svg
        class={pins.length ? "miniature pinned" : "miniature"}
        viewBox={`0 0 ${table.width} ${table.depth}`}
        role="img"
        onPointerDown={press}
        onPointerMove={(event) => bring(dragging.current, under(event))}
        onLostPointerCapture={() => {
          dragging.current = undefined;
        }}
      >
        <title>The table so far</title>
        <Terrain ground={scenario} tokens={NOBODY} sheet={sheet} grain={Math.max(table.width / 60, 1)} />
        <g transform={`scale(${1 / lens.scale})`} class={coatOf(scenario, side)}>
          {zone.length > 0 && <path class="allowed" d={`${path(zone.map(lens.draw))}z`} />}
          <Objectives scenario={scenario} holders={objectives.map((one) => one.held_by)} lens={lens} />
          {pins.map(({ at }, nth) => (
            <g key={nth} class={nth === chosen ? "pin held" : "pin"} transform={placed(lens.draw(at))}>
              <path d="M0 0-9-15a12 12 0 1 1 18 0z" />
              <text y={-18}>{nth + 1}</text>
            </g>
          ))}
        </g>
      </svg>
      {edge(0)}
    </figure>
  );
}
