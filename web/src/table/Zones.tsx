import type { JSX } from "preact";
import { useUnit } from "../common/Book";
import { convert } from "../common/measure";
import { preferences } from "../common/memory";
import { coatOf } from "../common/words";
import { corners } from "../map/footprint";
import {
  type Box,
  between,
  bounds,
  distance,
  grown,
  middle,
  overlap,
  path,
  placed,
  slope,
  stations,
  sub,
} from "../map/geometry";
import { centreOf, type Sheet } from "../map/sheet";
import type { Point, Zone, ZoneKind } from "../wire";
import { useTable } from "./context";
import { turningHandle } from "./Pointers";

const BOTTOM_UP: ZoneKind[] = [
  "levelled",
  "sight",
  "deployment",
  "reach",
  "range",
  "close-range",
  "command",
  "smoke",
];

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

/** Each zone's name, along its highest or lowest edge, wherever it covers no piece and no other name. */
function Captions({ zones, lens }: { zones: Zone[]; lens: Sheet }): JSX.Element {
  const table = useTable();
  const unit = useUnit();
  const handle = !table.hand.plan.value && turningHandle(table);
  const taken = table.playback.standing.value.map((token) => grown(bounds(corners(token).map(lens.draw)), 3));
  if (handle) taken.push(grown(bounds([lens.draw(handle.at)]), 9));
  const selected = table.hand.tokens.value.get(table.hand.selection.value[0] ?? -1);
  const from = selected ? lens.draw(centreOf(selected.pose))[1] : lens.height;
  const caption = (zone: Zone, nth: number): JSX.Element | null => {
    const text = convert(zone.label, unit);
    const points = zone.outline.map(lens.draw);
    const half = text.length * 2.9;
    const along = (way: number, inset: number): Box => {
      const peak = Math.min(...points.map(([, y]) => y * way));
      const x = middle(bounds(points.filter(([, y]) => y * way < peak + 1)))[0];
      const y = (peak + inset) * way;
      return { left: x - half, right: x + half, top: y - 7, bottom: y + 7 };
    };
    // A range is named at its far end, and never by the muzzle.
    const { top, bottom } = bounds(points);
    const ranged = zone.kind !== "command" && zone.kind !== "deployment";
    const way = zone.kind === "command" || (ranged && from - top < bottom - from - 1) ? -1 : 1;
    const site = [along(way, 10), along(way, -10), ...(ranged ? [] : [along(-way, 10)])].find(
      (box) => box.top > 0 && box.bottom < lens.height && !taken.some((other) => overlap(box, other)),
    );
    if (!site) return null;
    taken.push(site);
    return (
      <text key={nth} class={`zone-name ${zone.kind}`} x={middle(site)[0]} y={site.bottom - 3}>
        {text}
      </text>
    );
  };
  return (
    <>
      {zones
        .filter(({ kind, outline }) => kind !== "sight" && kind !== "smoke" && outline.length)
        .map(caption)}
    </>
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
    .filter((zone) => live || zone.kind === "smoke" || zone.kind === "levelled")
    .filter((zone) => zone.kind !== "sight" || preferences.sight.value)
    .sort((a, b) => BOTTOM_UP.indexOf(a.kind) - BOTTOM_UP.indexOf(b.kind));
  return (
    <g class={coatOf(game.scenario, hand.selected.value?.side ?? game.side.value)}>
      {shown.map((zone, nth) => (
        <Area key={nth} zone={zone} lens={lens} />
      ))}
      <Captions zones={shown} lens={lens} />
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
