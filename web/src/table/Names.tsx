import type { JSX } from "preact";
import { corners } from "../map/footprint";
import { bounds, clamp, grown, overlap } from "../map/geometry";
import { flagRadius } from "../map/label";
import { discsOf, type Marks } from "../map/marks";
import { centreOf, type Sheet } from "../map/sheet";
import type { Objective, Token, UnitId } from "../wire";

/** A name that would have more than this share of itself over stands is left off. */
const MOST_HIDDEN = 0.12;

type Props = { tokens: Token[]; lens: Sheet; marks: Map<UnitId, Marks>; objectives: Objective[] };

/** Each commander's name, on whichever side of his flag it hides least. */
export function Names({ tokens, lens, marks, objectives }: Props): JSX.Element {
  const discs = tokens.flatMap((token) => {
    const own = marks.get(token.unit);
    return own ? discsOf(token, own, lens.scale) : [];
  });
  const size = clamp(lens.scale * 0.8, 12, 22);
  const taken = [
    ...tokens.map((token) => bounds(corners(token).map(lens.draw))),
    ...discs.map(({ at, radius }) => grown(bounds([lens.draw(at)]), radius * lens.scale)),
    ...objectives.map(({ at }) => grown(bounds([lens.draw(at)]), size * 0.7)),
  ];
  const name = (token: Token): JSX.Element | null => {
    const [x, y] = lens.draw(centreOf(token.pose));
    const half = token.name.length * size * 0.25;
    const off = flagRadius(token, lens.scale) + 4;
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
