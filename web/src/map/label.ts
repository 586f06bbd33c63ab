// Where a piece's number and strength go. Lengths are in pixels about its centre, with its front at the top.

import type { Point, Size, Token } from "../wire";
import { clamp } from "./geometry";

export const MOST_PIPS = 12;
/** A digit's width, as a share of its size. */
export const DIGIT = 0.62;
/** A lone stand needs more inches than this each way to carry its own label. */
const ROOMY = 1;

/** With `apart`, it is a tab that lies outside the stands, or in the hollow of a square. */
export type Label = Size & { at: Point; apart: boolean };

function tab({ number, full_strength: full, strength_unknown }: Token, scale: number): Size {
  const depth = clamp(scale * 0.72, 12, 20);
  const digits = `${number ?? ""}`.length * depth * 0.8 * DIGIT;
  const pips = full > 4 ? Math.ceil(full / 2) * depth * 0.42 : full * depth * 0.48;
  const known = full > MOST_PIPS ? depth * 1.3 : pips;
  return { width: digits + (strength_unknown ? depth * 0.6 : known) + depth * 0.16 + 4.5, depth };
}

/** A roomy stand has it on its rear half. Others have it behind their left, if nothing is in the way. */
export function labelOf(token: Token, scale: number): Label {
  const { stand, stands } = token;
  const [width, depth] = [stand.width * scale, stand.depth * scale];
  if (stands.length < 2 && Math.min(stand.width, stand.depth) > ROOMY) {
    const deep = Math.min(
      clamp(depth * 0.55, 9.5, Math.max(scale, 9.5)),
      depth * 0.7,
      Math.max(width * 0.62, 10),
    );
    return { width, depth: deep, at: [0, (depth - deep) / 2], apart: false };
  }
  const size = tab(token, scale);
  if (token.turns?.length) return { ...size, at: [0, 0], apart: true };
  const rear = stands.length ? Math.min(...stands.map(([, y]) => y)) : 0;
  const rank = stands.filter(([, y]) => y < rear + 0.01).map(([x]) => x * scale);
  const [left, right] = rank.length ? [Math.min(...rank), Math.max(...rank)] : [0, 0];
  const x = Math.min(left + (size.width - width) / 2, (left + right) / 2);
  return { ...size, at: [x, -rear * scale + (depth + size.depth) / 2], apart: true };
}

/** The size of a commander's flag, which stays large enough to see. */
export const flagRadius = ({ stand }: Token, scale: number): number =>
  Math.max(Math.min(stand.width, stand.depth) * scale * 0.44, 7);

export const hasTab = (token: Token, scale: number): boolean =>
  token.symbol !== "commander" && token.symbol !== "marksman" && labelOf(token, scale).apart;
