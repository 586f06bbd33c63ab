// Where a picture of a real map lies under the table.

import { add, distance, sub, times } from "../map/geometry";
import type { Point, Size } from "../wire";

export type Picture = {
  /** Its file, among those that this browser keeps. */
  file: string;
  /** Of its centre. */
  at: Point;
  /** In inches of table. */
  width: number;
  /** Its height over its width. */
  aspect: number;
  /** In degrees clockwise. */
  turn: number;
  /** From 0, unseen, to 1. */
  strength: number;
};

/** As large as lies wholly on the table. */
export function fitted(picture: Picture, { width, depth }: Size): Picture {
  const angle = (picture.turn * Math.PI) / 180;
  const [sin, cos] = [Math.abs(Math.sin(angle)), Math.abs(Math.cos(angle))];
  const [across, down] = [cos + sin * picture.aspect, sin + cos * picture.aspect];
  return { ...picture, at: [width / 2, depth / 2], width: Math.min(width / across, depth / down) };
}

/** Enlarged until two places on it are `inches` apart. What was at `fixed` stays there. */
export function scaled(picture: Picture, ends: [Point, Point], inches: number, fixed: Point): Picture {
  const factor = inches / distance(...ends);
  if (!Number.isFinite(factor) || factor <= 0) return picture;
  return { ...picture, at: add(fixed, times(sub(picture.at, fixed), factor)), width: picture.width * factor };
}
