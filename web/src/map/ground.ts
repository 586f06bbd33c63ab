import type { Feature, Point } from "../wire";
import { distance, inside, nearest } from "./geometry";

const WORDS = new Map([
  ["broken", "broken ground"],
  ["steep", "steep slope"],
]);

export const kindWords = (kind: string): string => WORDS.get(kind) ?? kind.replace("-", " ");

function covers({ figure, points, width }: Feature, at: Point): boolean {
  if (figure === "area") return inside(points, at);
  return (figure === "line" ? nearest(points, at).gap : distance(points[0] ?? at, at)) <= width / 2;
}

/** The ground at a place in words, from the top down: "Mill Road (road), woods, hill, 2 contours up". */
export function groundAt(terrain: Feature[], at: Point): string {
  const here = terrain.filter((feature) => covers(feature, at)).reverse();
  const contours = here.filter(({ kind }) => kind === "hill").length;
  const words = here.map(({ kind, name }) => {
    const what = kindWords(kind);
    return name ? `${name} (${what})` : what;
  });
  return [...new Set(words), ...(contours > 1 ? [`${contours} contours up`] : [])].join(", ");
}
