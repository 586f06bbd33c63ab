import type { JSX } from "preact";
import type { Badge, Size, Token } from "../wire";
import { clamp } from "./geometry";
import { DIGIT, MOST_PIPS } from "./label";

/** Strength as pips where they fit, as a figure where they do not, and at the least as a gauge. */
function Strength({ token, left, room }: { token: Token; left: number; room: Size }): JSX.Element | null {
  const { strength, full_strength: full } = token;
  if (!full) return null;
  const right = room.width / 2 - 1.5;
  const size = Math.max(room.depth * 0.62, 8);
  if (token.strength_unknown) {
    return (
      <text class="figure" x={right} y={size * 0.36} font-size={size}>
        ?
      </text>
    );
  }
  const pitchIn = (rows: number): number =>
    Math.min((right - left) / Math.ceil(full / rows), (room.depth * 0.9) / rows, room.depth * 0.48);
  const rows = pitchIn(2) > pitchIn(1) * 1.2 ? 2 : 1;
  const pitch = pitchIn(rows);
  if (full <= MOST_PIPS && pitch >= 3.6) {
    const files = Math.ceil(full / rows);
    const pips = Array.from({ length: full }, (_, nth) => (
      <circle
        key={nth}
        class={nth < strength ? "pip" : "pip lost"}
        cx={right - (files - (nth % files) - 0.5) * pitch}
        cy={(Math.floor(nth / files) - (rows - 1) / 2) * pitch}
        r={pitch * 0.36}
      />
    ));
    return <>{pips}</>;
  }
  const span = room.width - 3;
  return (
    <>
      {right - left > `${strength}`.length * size * DIGIT + 2 && (
        <text class="figure" x={right} y={size * 0.3} font-size={size}>
          {strength}
        </text>
      )}
      <rect class="pip" x={-span / 2} y={room.depth / 2 - 2} width={(span * strength) / full} height={1.3} />
    </>
  );
}

/** The label with the number and strength, about its own centre. */
export function Plate({ token, room }: { token: Token; room: Size }): JSX.Element {
  const number = `${token.number ?? ""}`;
  const size = clamp(Math.min(room.depth * 0.8, (room.width * 0.6) / (number.length * DIGIT)), 8.5, 26);
  const width = number.length * size * DIGIT;
  const left = Math.min(-room.width / 2 + size * 0.2, -width / 2);
  return (
    <>
      <rect class="plate" x={-room.width / 2} y={-room.depth / 2} width={room.width} height={room.depth} />
      <text class="number" x={left} y={size * 0.36} font-size={size}>
        {number}
      </text>
      <Strength token={token} left={left + width + 1} room={room} />
    </>
  );
}

/** A marker. One with a colour of its own is drawn as a gaming chip. */
export function Marker({ badge, radius }: { badge: Badge; radius: number }): JSX.Element {
  const size = radius * (badge.mark.length > 1 ? 1.05 : 1.35) * (badge.colour ? 0.92 : 1);
  return (
    <g class={badge.colour ? `badge dyed ${badge.colour}` : `badge ${badge.tone}`}>
      <circle r={radius} />
      {badge.colour && (
        <circle class="milling" r={radius * 0.89} pathLength={12} stroke-width={radius * 0.16} />
      )}
      <text y={size * 0.36} font-size={size}>
        {badge.mark}
      </text>
    </g>
  );
}
