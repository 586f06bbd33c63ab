import type { JSX } from "preact";
import { useUnit } from "../common/Book";
import { length, type Unit } from "../common/measure";
import { coatOf } from "../common/words";
import { corners, front, outline } from "../map/footprint";
import { between, bounds, distance, path, placed } from "../map/geometry";
import { Figure, Markers } from "../map/Stand";
import { centreOf, type Sheet } from "../map/sheet";
import type { Action, Ghost, Point, Pose, Token } from "../wire";
import { useTable } from "./context";
import { turningHandle } from "./Pointers";

export function Tag({ at, text, tone = "" }: { at: Point; text: string; tone?: string }): JSX.Element {
  const half = text.length * 3.4 + 10;
  return (
    <g class={`tag ${tone}`} transform={placed(at)}>
      <rect x={-half} y={-11} width={2 * half} height={22} rx={11} />
      <text y={4.3}>{text}</text>
    </g>
  );
}

function Outline(props: { token: Token; pose: Pose; lens: Sheet; class: string }): JSX.Element {
  const { token, pose, lens } = props;
  const size = outline(token);
  const [width, height] = [size.width * lens.scale, size.depth * lens.scale];
  const box = { x: -width / 2, y: -height / 2, width, height };
  return <rect class={props.class} {...box} transform={lens.place(pose)} />;
}

function Spectre({ ghost, lens }: { ghost: Ghost; lens: Sheet }): JSX.Element {
  const { token } = ghost;
  return (
    <g class={`ghost ${coatOf(useTable().game.scenario, token.side)}`}>
      <path class="route" d={path(ghost.path.map(centreOf).map(lens.draw))} />
      {ghost.sure && <Outline class="sure" token={token} pose={ghost.sure} lens={lens} />}
      <g class="spectre" transform={lens.place(token.pose)}>
        <Figure token={token} scale={lens.scale} angle={lens.angle(token.pose.facing)} />
        <Markers token={token} scale={lens.scale} angle={lens.angle(token.pose.facing)} />
      </g>
    </g>
  );
}

function measured({ distance: far, spent, allowance, turned }: Ghost, unit: Unit): string {
  const turn = Math.round(Math.abs(turned));
  const paid = allowance > 0 && length(spent, unit) !== length(far, unit);
  return [
    paid && far > 0.05 && length(far, unit),
    allowance > 0
      ? `${paid ? "uses " : ""}${length(spent, unit)} of ${length(allowance, unit)}`
      : far > 0.05 && length(far, unit),
    turn > 0 && `${turn}° ${turned > 0 ? "right" : "left"}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A line from each piece that an order names to its target. */
function Aim({ action, lens }: { action: Action; lens: Sheet }): JSX.Element | null {
  const tokens = useTable().hand.tokens.value;
  const target = action.type === "order" ? tokens.get(action.target ?? -1) : undefined;
  if (action.type !== "order" || !target) return null;
  const firers = (action.units ?? []).flatMap((unit) => tokens.get(unit) ?? []);
  const lines = firers.map((firer) => path([front(firer), centreOf(target.pose)].map(lens.draw)));
  return <path class="aim" d={lines.join("")} />;
}

function Handle(): JSX.Element | null {
  const table = useTable();
  const handle = turningHandle(table);
  if (!handle) return null;
  const lens = table.camera.lens.value;
  return (
    <g class="handle">
      <path class="stalk" d={path([front(handle.token), handle.at].map(lens.draw))} />
      <g transform={placed(lens.draw(handle.at), lens.angle(handle.token.pose.facing))}>
        <title>Drag to turn</title>
        <circle r={9} />
        <path d="M-5.2 1.8Q0-4.6 5.2 1.8M-5.6-1.8l.4 3.6 3.4-.8M5.6-1.8l-.4 3.6-3.4-.8" />
      </g>
    </g>
  );
}

/** The move or order in hand, and the general's advice. */
export function Plans(): JSX.Element {
  const { hand, advice, camera } = useTable();
  const unit = useUnit();
  const lens = camera.lens.value;
  const preview = hand.preview.value;
  const choice = hand.plan.value?.choice;
  const drag = hand.drag.value;
  const lead = hand.lead?.token;
  const first = preview?.ghosts.find((ghost) => ghost.token.unit === lead?.unit) ?? preview?.ghosts[0];
  const advised = choice || drag ? [] : (advice.steps.value ?? []);
  const ghosts = [preview, ...advised.map((step) => step.preview)].flatMap((one) => one?.ghosts ?? []);
  // The tag goes clear of the ghosts, on the side away from the handle.
  const box = preview && bounds(preview.ghosts.flatMap(({ token }) => corners(token)).map(lens.draw));
  const below = first && Math.abs(lens.angle(first.token.pose.facing)) < 100;
  const text = first ? measured(first, unit) : "";
  const inView = (x: number): number => {
    const [left = x, right = x] = [0, camera.size.value[0]].map(
      (edge) => lens.draw(camera.onTable([edge, 0]))[0],
    );
    const half = text.length * 3.6 + 18;
    return Math.max(left + half, Math.min(x, right - half));
  };
  return (
    <g>
      {drag && lead && preview?.refusal && (
        <Outline
          class="wish"
          token={lead}
          pose={{ x: drag.to[0], y: drag.to[1], facing: drag.facing ?? lead.pose.facing }}
          lens={lens}
        />
      )}
      {[...(choice ? [choice] : []), ...advised].map(({ action }, nth) => (
        <Aim key={nth} action={action} lens={lens} />
      ))}
      {ghosts.map((ghost, nth) => (
        <Spectre key={nth} ghost={ghost} lens={lens} />
      ))}
      <Handle />
      {text && box && (
        <Tag
          at={[inView((box.left + box.right) / 2), below ? box.bottom + 26 : box.top - 26]}
          text={text}
          tone={preview?.refusal ? "short" : ""}
        />
      )}
    </g>
  );
}

/** The ruler and the selection box. */
export function Instruments(): JSX.Element {
  const { ruler, box, camera } = useTable();
  const unit = useUnit();
  const lens = camera.lens.value;
  const ends = ruler.value;
  return (
    <g>
      {box.value && <SelectionBox corners={box.value.map(lens.draw)} />}
      {ends && (
        <g class="ruler">
          <path class="tape" d={path(ends.map(lens.draw))} />
          <path class="inches" d={path(ends.map(lens.draw))} stroke-dasharray={lens.scale} />
          {ends.map(lens.draw).map(([x, y], nth) => (
            <circle key={nth} cx={x} cy={y} r={3.5} />
          ))}
          {ends[0] !== ends[1] && (
            <Tag at={lens.draw(between(...ends, 0.5))} text={length(distance(...ends), unit)} />
          )}
        </g>
      )}
    </g>
  );
}

export function SelectionBox({ corners }: { corners: Point[] }): JSX.Element {
  const { left, top, right, bottom } = bounds(corners);
  return <rect class="box" x={left} y={top} width={right - left} height={bottom - top} />;
}
