import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { coatOf } from "../common/words";
import { outline } from "../map/footprint";
import { flagRadius } from "../map/label";
import { Figure, Markers } from "../map/Stand";
import type { Sheet } from "../map/sheet";
import type { Token } from "../wire";
import { useTable } from "./context";
import { Names } from "./Names";

type Standing = Record<"selected" | "waiting" | "target" | "aimed" | "movable" | "lifted", boolean>;

function spoken(token: Token, side: string, { waiting, target }: Standing): string {
  return [
    `${token.number ?? ""} ${token.name}`.trim(),
    `${side} ${token.symbol.replaceAll("-", " ")}`,
    token.full_strength > 0 &&
      `strength ${token.strength_unknown ? "unknown," : token.strength} of ${token.full_strength}`,
    ...token.badges.map((badge) => badge.label),
    token.hidden && "hidden from the enemy",
    waiting && "yet to act",
    target && "a target",
  ]
    .filter(Boolean)
    .join(", ");
}

/** Corner brackets, like a sight. */
function brackets(x: number, y: number): string {
  const arm = Math.min(x, y) * 0.55;
  return [-1, 1]
    .flatMap((i) => [-1, 1].map((j) => `M${i * (x - arm)} ${j * y}H${i * x}v${-j * arm}`))
    .join("");
}

export function halo(token: Token, lens: Sheet): Record<"x" | "y" | "width" | "height" | "rx", number> {
  const size = outline(token);
  const rim = token.stands.length > 1 ? 10 : 7;
  const flag = token.symbol === "commander" && 2 * flagRadius(token, lens.scale) + 8;
  const [width, height] = flag
    ? [flag, flag]
    : [size.width * lens.scale + rim, size.depth * lens.scale + rim];
  return { x: -width / 2, y: -height / 2, width, height, rx: flag || 4 };
}

function Piece({ token, lens, ...standing }: { token: Token; lens: Sheet } & Standing): JSX.Element {
  const table = useTable();
  const { scenario } = table.game;
  const states = Object.entries(standing).flatMap(([state, is]) => (is ? [state] : []));
  // Drawing is the cost of a big battle, so a piece is drawn again only when it changes.
  return useMemo(() => {
    const box = halo(token, lens);
    const focus = (event: FocusEvent): void => {
      if (!(event.currentTarget as Element).matches(":focus-visible")) return;
      table.reveal([token.unit]);
      table.hand.point(token.unit);
    };
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
      <g
        class={["piece", coatOf(scenario, token.side), ...states].join(" ")}
        transform={lens.place(token.pose)}
        role="button"
        tabindex={0}
        aria-label={spoken(token, scenario.sides[token.side].name, standing)}
        aria-pressed={standing.selected}
        data-unit={token.unit}
        onFocus={focus}
      >
        <rect class="halo" {...box} />
        <Figure token={token} scale={lens.scale} angle={lens.angle(token.pose.facing)} />
        {standing.aimed && <path class="sights" d={brackets(1 - box.x, 1 - box.y)} />}
      </g>
    );
  }, [token, lens, states.join()]);
}

/** A ring: gold for yet to act, dashed red for an enemy. It lies under all the stands, to cover no neighbour. */
function Glow({ token, lens, target }: { token: Token; lens: Sheet; target: boolean }): JSX.Element {
  return (
    <rect class={target ? "glow quarry" : "glow"} {...halo(token, lens)} transform={lens.place(token.pose)} />
  );
}

/** Tabs and badges lie over all the stands, so that no neighbour hides one. */
function Badges({ token, lens, lifted }: { token: Token; lens: Sheet; lifted: boolean }): JSX.Element {
  const table = useTable();
  const coat = coatOf(table.game.scenario, token.side);
  const marks = table.marks.value.get(token.unit);
  return useMemo(
    () => (
      <g class={`markers ${coat} ${lifted ? "lifted" : ""}`} transform={lens.place(token.pose)}>
        <Markers token={token} marks={marks} scale={lens.scale} angle={lens.angle(token.pose.facing)} />
      </g>
    ),
    [token, lens, lifted, JSON.stringify(marks)],
  );
}

export function Pieces(): JSX.Element {
  const { playback, hand, camera, advice, game, marks } = useTable();
  const lens = camera.lens.value;
  const rank = (token: Token): number => Number(token.symbol === "commander");
  const tokens = playback.tokens.value.toSorted((a, b) => rank(a) - rank(b) || a.unit - b.unit);
  const selected = new Set(hand.selection.value);
  const concerned = new Set(hand.decision.value?.units);
  const hostile = (token: Token): boolean => token.side !== game.side.value;
  const advised = (advice.steps.value ?? []).flatMap(({ preview }) => preview?.ghosts ?? []);
  const lifted = new Set([...hand.lifted.value.split(","), ...advised.map(({ token }) => `${token.unit}`)]);
  const isTarget = ({ unit }: Token): boolean => hand.choicesAt(unit).length > 0;
  const ringed = tokens.filter(
    (token) => isTarget(token) || (concerned.has(token.unit) && !lifted.has(`${token.unit}`)),
  );
  const aimed = hand.aimed.value;
  return (
    <>
      {ringed.map((token) => (
        <Glow key={token.unit} token={token} lens={lens} target={hostile(token)} />
      ))}
      {tokens.map((token) => (
        <Piece
          key={token.unit}
          token={token}
          lens={lens}
          selected={selected.has(token.unit)}
          waiting={concerned.has(token.unit) && !hostile(token)}
          target={isTarget(token)}
          aimed={token.unit === aimed}
          movable={hand.mayMove(token.unit)}
          lifted={lifted.has(`${token.unit}`)}
        />
      ))}
      {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: an SVG group takes no focus. */}
      <g aria-hidden="true">
        {tokens.map((token) => (
          <Badges key={token.unit} token={token} lens={lens} lifted={lifted.has(`${token.unit}`)} />
        ))}
        <Names tokens={tokens} lens={lens} marks={marks.value} objectives={game.scenario.objectives} />
      </g>
    </>
  );
}
