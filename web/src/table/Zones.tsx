import type { JSX } from "preact";
import { useUnit } from "../common/Book";
import { convert } from "../common/measure";
import { preferences } from "../common/memory";
import { coatOf } from "../common/words";
import { between, distance, path, placed, slope, stations, sub } from "../map/geometry";
import type { Sheet } from "../map/sheet";
import type { Point, Zone, ZoneKind } from "../wire";
import { useTable } from "./context";

const BOTTOM_UP: ZoneKind[] = ["sight", "deployment", "reach", "range", "close-range", "command", "smoke"];

/** A bank of smoke: billows round its edge, inked first and filled after so that only the outer line shows. */
function Cloud({ points, scale }: { points: Point[]; scale: number }): JSX.Element {
  const size = Math.max(scale * 0.42, 4);
  const billows = stations(points, size * 1.35, true).map(({ at: [cx, cy] }, nth) => (
    <circle key={nth} cx={cx} cy={cy} r={size * (0.8 + ((nth * 2) % 5) * 0.1)} />
  ));
  return (
    <g class="cloud">
      <g class="inked">{billows}</g>
      {billows}
      <path d={path(points, true)} />
    </g>
  );
}

function Area({ zone, lens }: { zone: Zone; lens: Sheet }): JSX.Element {
  const points = zone.outline.map(lens.draw);
  const edge = path(points, true);
  if (zone.kind === "smoke") return <Cloud points={points} scale={lens.scale} />;
  if (zone.kind !== "sight") return <path class={`zone ${zone.kind}`} d={edge} />;
  // What cannot be seen is put in shade.
  return <path class="zone unseen-ground" d={`M0 0H${lens.width}V${lens.height}H0Z${edge}`} />;
}

/** A zone's name goes inside its highest edge; or its lowest, where ranges or the front line would cover it. */
function Caption({ zone, lens }: { zone: Zone; lens: Sheet }): JSX.Element | null {
  const unit = useUnit();
  const way = zone.kind === "command" || zone.kind === "deployment" ? -1 : 1;
  const points = zone.outline.map(lens.draw);
  const peak = Math.min(...points.map(([, y]) => y * way));
  const across = points.filter(([, y]) => y * way < peak + 1).map(([x]) => x);
  if (zone.kind === "sight" || zone.kind === "smoke" || !across.length) return null;
  const x = (Math.min(...across) + Math.max(...across)) / 2;
  return (
    <text class={`zone-name ${zone.kind}`} x={x} y={peak * way + (way > 0 ? 14 : -6)}>
      {convert(zone.label, unit)}
    </text>
  );
}

/** A broad tapering arrow, as on a battle plan. */
export function BroadArrow({ from, to, girth }: { from: Point; to: Point; girth: number }): JSX.Element {
  const length = distance(from, to);
  const neck = length - Math.min(girth * 2.4, length * 0.6);
  const half: Point[] = [
    [0, girth * 0.2],
    [neck, girth * 0.5],
    [neck - girth * 0.25, girth * 1.2],
  ];
  const shape: Point[] = [...half, [length, 0], ...half.map(([x, y]): Point => [x, -y]).reverse()];
  return <path class="broad-arrow" d={path(shape, true)} transform={placed(from, slope(sub(to, from)))} />;
}

/** What lies on the ground under the stands: the view's zones and arrows, and those of the selected piece. */
export function Zones(): JSX.Element | null {
  const { playback, hand, camera, game } = useTable();
  const unit = useUnit();
  if (playback.replaying.value) return null;
  const lens = camera.lens.value;
  const live = playback.live.value;
  const { zones, arrows: planned } = playback.view.value;
  const arrows = live ? planned : [];
  const shown = [...zones, ...(hand.overriding.value ? [] : (hand.glass.inspection.value?.zones ?? []))]
    .filter((zone) => live || zone.kind === "smoke")
    .filter((zone) => zone.kind !== "sight" || preferences.sight.value)
    .sort((a, b) => BOTTOM_UP.indexOf(a.kind) - BOTTOM_UP.indexOf(b.kind));
  return (
    <g class={coatOf(game.scenario, hand.selected.value?.side ?? game.side.value)}>
      {shown.map((zone, nth) => (
        <Area key={nth} zone={zone} lens={lens} />
      ))}
      {shown.map((zone, nth) => (
        <Caption key={nth} zone={zone} lens={lens} />
      ))}
      {arrows.map((arrow, nth) => {
        const [from, to] = [lens.draw(arrow.from), lens.draw(arrow.to)];
        const [x, y] = between(from, to, 0.5);
        return (
          <g key={nth} class={coatOf(game.scenario, arrow.side)}>
            <BroadArrow from={from} to={to} girth={Math.max(lens.scale * 0.7, 8)} />
            <text class="zone-name" x={x} y={y}>
              {convert(arrow.label, unit)}
            </text>
          </g>
        );
      })}
    </g>
  );
}
