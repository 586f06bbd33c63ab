import type { JSX } from "preact";
import { Swatch } from "../common/bits";
import { SIDES } from "../common/words";
import { centreOf } from "../map/sheet";
import type { Point, Token } from "../wire";
import { useTable } from "./context";

const EDGES = { above: "↑", below: "↓", left: "←", right: "→" };

/** The edge of the window that a place is farthest past, if any. */
function edgePast([x, y]: Point, [width, height]: Point): string | undefined {
  const past = Object.entries({ above: -y, below: y - height, left: -x, right: x - width });
  return past.filter(([, by]) => by > 0).sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** At each edge of the window, how many stands are out of view that way. Pressing it goes to them. */
export function Beyond(): JSX.Element {
  const table = useTable();
  const { camera, playback, game } = table;
  const { scenario } = game;
  const troops = playback.live.value
    ? playback.tokens.value.filter(({ symbol }) => symbol !== "commander")
    : [];
  const edges = troops.map(({ pose }) => edgePast(camera.inWindow(centreOf(pose)), camera.size.value));
  const sign = (edge: string, arrow: string, tokens: Token[]): JSX.Element => {
    const sides = SIDES.map((side) => ({ side, many: tokens.filter((one) => one.side === side).length }));
    const present = sides.filter(({ many }) => many);
    const words = present.map(({ side, many }) => `${scenario.sides[side].name} ${many}`).join(", ");
    return (
      <button
        key={edge}
        type="button"
        class={`beyond ${edge}`}
        title={`Out of view: ${words}`}
        onClick={() => table.reveal(tokens.map(({ unit }) => unit))}
      >
        <span class="unseen">{`Out of view, ${edge}: `}</span>
        <span aria-hidden="true">{arrow}</span>
        {present.map(({ side, many }) => (
          <span key={side}>
            <Swatch scenario={scenario} side={side} />
            <span class="unseen">{scenario.sides[side].name} </span>
            {many}
          </span>
        ))}
      </button>
    );
  };
  return (
    <>
      {Object.entries(EDGES).map(([edge, arrow]) => {
        const tokens = troops.filter((_, nth) => edges[nth] === edge);
        return tokens.length > 0 && sign(edge, arrow, tokens);
      })}
    </>
  );
}
