import type { Point, Size, Token } from "../wire";
import { add, bounds, sub, turned } from "./geometry";
import { centreOf } from "./sheet";

/** The ground that a piece takes up: as a rule, the rectangle round its stands. */
export function outline({ stand, stands, outline: given }: Token): Size {
  if (given) return given;
  const box = bounds([[0, 0], ...stands]);
  return {
    width: 2 * Math.max(-box.left, box.right) + stand.width,
    depth: 2 * Math.max(-box.top, box.bottom) + stand.depth,
  };
}

/** A place on the table, given to the right of and ahead of a piece's centre. */
export const beside = ({ pose }: Token, offset: Point): Point =>
  add(centreOf(pose), turned(offset, pose.facing));

export const front = (token: Token): Point => beside(token, [0, outline(token).depth / 2]);

export function corners(token: Token): Point[] {
  const { width, depth } = outline(token);
  return [-1, 1].flatMap((x) => [-1, 1].map((y) => beside(token, [(x * width) / 2, (y * depth) / 2])));
}

/** How far a place is outside a piece; below zero within it. */
export function outside(token: Token, at: Point): number {
  const { width, depth } = outline(token);
  const [x, y] = turned(sub(at, centreOf(token.pose)), -token.pose.facing);
  const [across, along] = [Math.abs(x) - width / 2, Math.abs(y) - depth / 2];
  return across > 0 && along > 0 ? Math.hypot(across, along) : Math.max(across, along);
}

/** The piece at a place, or the nearest within `slack` inches of it. Commanders are drawn on top. */
export function tokenAt(tokens: Token[], at: Point, slack: number): Token | undefined {
  const near = tokens
    .map((token) => ({ token, gap: outside(token, at) }))
    .filter(({ gap }) => gap <= slack)
    .sort((a, b) => a.gap - b.gap);
  return (near.find(({ token, gap }) => gap <= 0 && token.symbol === "commander") ?? near[0])?.token;
}
