import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { DieFace } from "../common/Die";
import { coatOf } from "../common/words";
import { keyOf, telling } from "../game/history";
import { beside, front, outline } from "../map/footprint";
import { between, path, placed } from "../map/geometry";
import { centreOf, type Sheet } from "../map/sheet";
import type { Dispatch, Point, Token, Working } from "../wire";
import { useTable } from "./context";

const SABRES = "M-8 8L8-8M8 8L-8-8M-8 3l5 5M8 3l-5 5";

function Volley({ firer, target, lens }: { firer: Token; target: Token; lens: Sheet }): JSX.Element {
  const { width, depth } = outline(firer);
  const puffs = Math.min(Math.ceil(width * 1.6), 12);
  return (
    <g>
      <path class="shot" d={path([front(firer), centreOf(target.pose)].map(lens.draw))} />
      {Array.from({ length: puffs }, (_, nth) => {
        const [x, y] = lens.draw(
          beside(firer, [((nth + 0.5) / puffs - 0.5) * width, depth / 2 + 0.45 + (nth % 2) * 0.3]),
        );
        return <circle key={nth} class="puff" cx={x} cy={y} r={lens.scale * (0.42 + (nth % 3) * 0.07)} />;
      })}
    </g>
  );
}

const DIE = 27;

/** A test's dice, thrown on the stand that takes it. */
function Roll({ line, at }: { line: Working; at: Point }): JSX.Element {
  return (
    <g transform={placed(at)}>
      {line.dice.map((face, nth) => (
        <g
          key={nth}
          class="thrown"
          transform={placed([(nth - (line.dice.length - 1) / 2) * DIE, 0], 0, 1.15)}
        >
          <DieFace face={face} sides={line.sides} scored={line.scored[nth]} />
        </g>
      ))}
    </g>
  );
}

function Sign({ event, lens }: { event: Dispatch; lens: Sheet }): JSX.Element | null {
  const { hand, game } = useTable();
  // A stand that is destroyed is still drawn where it stood.
  const [one, other] = useMemo(() => event.units.map((unit) => hand.tokens.peek().get(unit)), [event]);
  if (!one) return null;
  if (event.trail) {
    const route = path(event.trail.path.map(centreOf).map(lens.draw));
    return <path class={`trail ${coatOf(game.scenario, one.side)}`} d={route} />;
  }
  if (event.kind === "fire" && other) return <Volley firer={one} target={other} lens={lens} />;
  if (event.kind === "melee") {
    const at = between(centreOf(one.pose), centreOf((other ?? one).pose), 0.5);
    return (
      <g class="clash" transform={placed(lens.draw(at))}>
        <circle r={14} />
        <path d={SABRES} />
      </g>
    );
  }
  const [x, y] = lens.draw(centreOf(one.pose));
  const roll = event.kind === "test" && telling(event)[0];
  if (roll) return <Roll line={roll} at={[x, y]} />;
  return <circle class="notice-ring" cx={x} cy={y} r={outline(one).width * lens.scale * 0.72} />;
}

/** Fire, melee and marches as they are played back. */
export function Smoke(): JSX.Element | null {
  const { playback, camera } = useTable();
  const scene = playback.shown.value;
  if (!scene) return null;
  // Two tests of one unit would be thrown on top of each other.
  const latest = ({ kind, units }: Dispatch, nth: number): boolean =>
    kind !== "test" || !scene.slice(nth + 1).some((one) => one.kind === kind && one.units[0] === units[0]);
  return (
    <g key={keyOf(scene)} class={playback.scene.value ? "smoke" : "smoke passing"}>
      {scene.filter(latest).map((event, nth) => (
        <Sign key={nth} event={event} lens={camera.lens.value} />
      ))}
    </g>
  );
}
