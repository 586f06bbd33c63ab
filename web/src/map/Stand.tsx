import type { JSX } from "preact";
import type { Point, Token } from "../wire";
import { Emblem } from "./Emblem";
import { outline } from "./footprint";
import { clamp, path, placed } from "./geometry";
import { flagRadius, type Label, labelOf } from "./label";
import { type Marks, marksAlone } from "./marks";
import { Marker, Plate } from "./Plate";

// Everything here is in pixels about the piece's centre, with its front at the top.

type Props = {
  token: Token;
  /** Pixels to the inch. */
  scale: number;
  /** How far the piece is turned on the screen, so that its lettering can be kept upright. */
  angle: number;
  /** Too small a drawing for lettering, as on a thumbnail. */
  plain?: boolean;
};

function Labelled({ token, angle, label }: Props & { label: Label }): JSX.Element {
  const upright = token.turns?.length ? -angle : Math.abs(angle) > 91 ? 180 : 0;
  return (
    <g transform={placed(label.at, upright)}>
      <Plate token={token} room={label} />
    </g>
  );
}

/** What holds a unit's stands together to the eye: the ground inside a square, or a thread across gaps. */
function Bond({ token, scale }: Props): JSX.Element {
  const { width, depth } = outline(token);
  if (!token.outline)
    return <path class="thread" d={path(token.stands.map(([x, y]) => [x * scale, -y * scale]))} />;
  return (
    <rect
      class="hollow"
      x={(-width * scale) / 2}
      y={(-depth * scale) / 2}
      width={width * scale}
      height={depth * scale}
    />
  );
}

/** A unit of troops: its stands, and a facing mark on each face. */
function Stands(props: Props): JSX.Element {
  const { token, scale, plain } = props;
  const label = labelOf(token, scale);
  const stand = { width: token.stand.width * scale, height: token.stand.depth * scale };
  const centres: Point[] = token.stands.length ? token.stands : [[0, 0]];
  const carried = !label.apart && !plain;
  const size = clamp(scale * 0.24, 2.5, 9);
  const nose = (x: number, y: number): string =>
    `M${x - size * 1.15} ${y}l${size * 1.15} ${-size}l${size * 1.15} ${size}Z`;
  const spaced = outline(token).width > centres.length * token.stand.width + 0.3;
  // A heavy line round the whole unit and light ones within it show where its neighbour begins.
  const joined = centres.length > 1 && !spaced && !token.hidden;
  const eachFaces = spaced || Boolean(token.turns?.length);
  const corner = placed([-stand.width / 2, -stand.height / 2]);
  const sites = centres.map(
    ([x, y], nth) => `${placed([x * scale, -y * scale], token.turns?.[nth])} ${corner}`,
  );
  return (
    <>
      {centres.length > 1 && (spaced || token.outline) && <Bond {...props} />}
      {sites.map((site) => (
        <rect key={site} class={joined ? "shadow bound" : "shadow"} {...stand} transform={site} />
      ))}
      {sites.map((site) => (
        <g key={site} transform={site}>
          <rect class="base" {...stand} />
          <Emblem
            arm={token.symbol}
            width={stand.width}
            depth={stand.height - (carried ? label.depth : 0)}
            ranked={label.apart}
          />
          <rect class={joined ? "rim inner" : "rim"} {...stand} />
          {eachFaces && <path class="nose" d={nose(stand.width / 2, 0)} />}
        </g>
      ))}
      {!eachFaces && <path class="nose" d={nose(0, (-outline(token).depth * scale) / 2 - Number(joined))} />}
      {carried && <Labelled {...props} label={label} />}
    </>
  );
}

/** One man: a numbered disc with his rifle ahead of it. */
function Marksman({ token, scale, angle, plain }: Props): JSX.Element {
  const radius = Math.max(Math.min(token.stand.width, token.stand.depth) * scale * 0.46, plain ? 2 : 6.5);
  const size = radius * 1.1;
  return (
    <>
      <path class="rifle" d={`M${radius * 0.45} 0V${-radius * 1.75}`} />
      <circle class="roundel" r={radius} />
      {!plain && (
        <text class="man" y={size * 0.36} font-size={size} transform={placed([0, 0], -angle)}>
          {token.number}
        </text>
      )}
    </>
  );
}

/** A commander: a flag on the square that he takes up. The second side's is swallow-tailed. */
function Flag({ token, scale, angle, plain }: Props): JSX.Element {
  const { width, depth } = token.stand;
  const radius = plain ? Math.min(width, depth) * scale * 0.44 : flagRadius(token, scale);
  const cloth = token.side ? "M-.3-.56h.86l-.26.28.26.28h-.86z" : "M-.3-.58l.9.3-.9.32z";
  return (
    <>
      <rect
        class="footing"
        x={(-width * scale) / 2}
        y={(-depth * scale) / 2}
        width={width * scale}
        height={depth * scale}
      />
      <g transform={placed([0, 0], -angle)}>
        <circle class="roundel" r={radius} />
        <path class="colours" d={`${cloth}M-.4-.62h.14v1.24h-.14z`} transform={`scale(${radius})`} />
      </g>
    </>
  );
}

/** What lies beside a piece, and so is drawn over its neighbours: its tab and its badges. */
export function Markers(props: Props & { marks?: Marks }): JSX.Element | null {
  const { token, scale, angle, marks = marksAlone(token, scale) } = props;
  if (!marks) return null;
  const { tab, badges: places, radius } = marks;
  return (
    <>
      {tab && <Labelled {...props} label={tab} />}
      {token.badges.map((badge, nth) => (
        <g key={nth} transform={placed(places[nth] ?? [0, 0], -angle)}>
          <Marker badge={badge} radius={radius} />
        </g>
      ))}
    </>
  );
}

export function Figure(props: Props): JSX.Element {
  const { symbol, hidden } = props.token;
  const Drawn = symbol === "commander" ? Flag : symbol === "marksman" ? Marksman : Stands;
  return (
    <g class={hidden ? "concealed" : undefined}>
      <Drawn {...props} />
    </g>
  );
}
