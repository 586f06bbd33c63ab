import type { JSX } from "preact";
import { beside, corners } from "../map/footprint";
import { type Box, bounds, clamp, grown } from "../map/geometry";
import { hasTab, labelOf } from "../map/label";
import { centreOf, type Sheet } from "../map/sheet";
import type { Token } from "../wire";
import { useTable } from "./context";

/** A name that would have more than this share of itself over stands is left off. */
const MOST_HIDDEN = 0.2;

const overlap = (a: Box, b: Box): number =>
  Math.max(Math.min(a.right, b.right) - Math.max(a.left, b.left), 0) *
  Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);

function tabBox(token: Token, lens: Sheet): Box {
  const { at, width, depth } = labelOf(token, lens.scale);
  const ends = [-1, 1].map((way) =>
    beside(token, [(at[0] + (way * (width - depth)) / 2) / lens.scale, -at[1] / lens.scale]),
  );
  return grown(bounds(ends.map(lens.draw)), depth / 2);
}

/** Each commander's name, on whichever side of his flag it hides least. */
export function Names({ tokens, lens }: { tokens: Token[]; lens: Sheet }): JSX.Element {
  const { objectives } = useTable().game.scenario;
  const size = clamp(lens.scale * 0.8, 12, 22);
  const taken = [
    ...tokens.map((token) => bounds(corners(token).map(lens.draw))),
    ...tokens.filter((token) => hasTab(token, lens.scale)).map((token) => tabBox(token, lens)),
    ...objectives.map(({ at }) => grown(bounds([lens.draw(at)]), size * 0.7)),
  ];
  const name = (token: Token): JSX.Element | null => {
    const [x, y] = lens.draw(centreOf(token.pose));
    const half = token.name.length * size * 0.25;
    const off = Math.max((token.stand.width * lens.scale) / 2, 7) + 3;
    const site = (way: -1 | 0 | 1, down: number) => {
      const [centre, level] = [x + way * (off + half), y + down * (off + size / 2)];
      const box = {
        left: centre - half,
        right: centre + half,
        top: level - size / 2,
        bottom: level + size / 2,
      };
      return { way, box, hidden: taken.reduce((sum, other) => sum + overlap(box, other), 0) };
    };
    const sites = [site(1, 0), site(-1, 0), site(0, 1), site(0, -1)];
    const { way, box, hidden } = sites.reduce((best, one) => (one.hidden < best.hidden ? one : best));
    if (hidden > MOST_HIDDEN * overlap(box, box)) return null;
    taken.push(box);
    const style = { textAnchor: ["end", "middle", "start"][way + 1] };
    return (
      <text key={token.unit} x={x + way * off} y={box.bottom - size * 0.22} font-size={size} style={style}>
        {token.name}
      </text>
    );
  };
  return <g class="names">{tokens.filter((token) => token.symbol === "commander").map(name)}</g>;
}
