// Where each piece's tab and badges go, so that they hide as little of its neighbours as may be.

import type { Point, Token, UnitId } from "../wire";
import { beside, outline, outside } from "./footprint";
import { clamp, distance, sub, turned } from "./geometry";
import { flagRadius, hasTab, type Label, labelOf } from "./label";
import { centreOf } from "./sheet";

/** In pixels about the piece's centre, with its front at the top. `radius` is a badge's. */
export type Marks = { tab: Label | null; badges: Point[]; radius: number };

/** Something round that is drawn on the table, in inches. */
export type Disc = { at: Point; radius: number };

/** What it costs to cover each kind of thing. */
const COST = { flag: 12, mark: 6, stand: 2 };
/** Stands so many inches deep can carry a tab and still be told apart. */
const DEEP = 2;
/** Pieces whose outlines are more pixels apart than this cannot get in each other's way. */
const REACH = 110;

const onTable = (token: Token, [x, y]: Point, scale: number): Point => beside(token, [x / scale, -y / scale]);

function tabDiscs(token: Token, { at: [x, y], width, depth }: Label, scale: number): Disc[] {
  return [-1, 0, 1].map((way) => ({
    at: onTable(token, [x + (way * (width - depth)) / 2, y], scale),
    radius: depth / 2 / scale,
  }));
}

/** The ground that a piece's tab and badges cover. */
export function discsOf(token: Token, { tab, badges, radius }: Marks, scale: number): Disc[] {
  const chips = badges.map((at) => ({ at: onTable(token, at, scale), radius: radius / scale }));
  return [...(tab ? tabDiscs(token, tab, scale) : []), ...chips];
}

/** The places for a tab, each with its price: behind the left or the right, or failing that on the stands. */
function tabSites(token: Token, scale: number): [Label, number][] {
  const usual = labelOf(token, scale);
  if (token.turns?.length) return [[usual, 0]];
  const [x, y] = usual.at;
  // A last rank of one stand leaves room beside it.
  const rear = Math.min(...token.stands.map(([, ahead]) => ahead));
  const last = token.stands.filter(([, ahead]) => ahead < rear + 0.01);
  const tail = token.stands.length > 1 && last.length === 1 && (token.stand.width * scale + usual.width) / 2;
  const at = (place: Point): Label => ({ ...usual, at: place });
  return [
    [usual, 0],
    [at([-x, y]), 0.5],
    [at([x - usual.width / 3, y]), 3],
    [at([usual.width / 3 - x, y]), 3],
    [at([x, y - usual.depth]), token.stand.depth >= DEEP ? 1 : 5],
    ...(tail ? [-1, 1].map((way): [Label, number] => [at([way * tail, y - usual.depth]), 1]) : []),
  ];
}

/** The places for badges, best first: beside the tab, in a second row, and on the stands. */
function badgeSites(token: Token, tab: Label | null, scale: number, radius: number): Point[] {
  const { width, depth } = outline(token);
  const [half, pitch] = [(width * scale) / 2, radius * 2.05];
  const row = (from: number, way: number, y: number, many: number): Point[] =>
    Array.from({ length: many }, (_, nth) => [from + way * (nth * pitch + radius), y]);
  const many = token.badges.length;
  if (!tab || token.turns?.length) return row(half, -1, (depth * scale) / 2 + radius * 0.72, many);
  const [x, y] = tab.at;
  const way = x > 0 ? -1 : 1;
  const [start, end] = [x - (way * tab.width) / 2, x + way * (tab.width / 2 + 1)];
  const room = Math.max(Math.round((half - way * end) / pitch), 0);
  const abreast = row(end, way, y + 0.5, room + many);
  const across = Math.max(Math.round((2 * half) / pitch), 3);
  return [
    ...abreast.slice(0, room),
    ...row(start, way, y + tab.depth / 2 + radius, across),
    ...abreast.slice(room),
    ...row(start, way, y - tab.depth / 2 - radius, across),
  ];
}

/** Every piece's marks. Tabs are placed first, since a number matters more than a chip. */
export function marksOf(tokens: Token[], scale: number): Map<UnitId, Marks> {
  const span = (token: Token): number => Math.hypot(outline(token).width, outline(token).depth) / 2;
  const sites = tokens.map((token) => ({
    token,
    at: centreOf(token.pose),
    span: span(token),
    discs: [] as Disc[],
  }));
  const touches = (one: Disc, other: Disc): boolean =>
    distance(one.at, other.at) < (one.radius + other.radius) * 0.85;
  const pieces = sites.map((site) => {
    const near = sites.filter(
      (other) => distance(site.at, other.at) < site.span + other.span + REACH / scale,
    );
    const cost = (disc: Disc): number =>
      near.reduce((sum, { token, at, discs }) => {
        const marks = discs.some((other) => touches(disc, other)) ? COST.mark : 0;
        if (token === site.token) return sum + marks;
        if (token.symbol === "commander")
          return (
            sum + marks + (touches(disc, { at, radius: flagRadius(token, scale) / scale }) ? COST.flag : 0)
          );
        return sum + marks + (outside(token, disc.at) < disc.radius * 0.4 ? COST.stand : 0);
      }, 0);
    return { ...site, cost };
  });
  const tabs = pieces.map(({ token, discs, cost }) => {
    if (!hasTab(token, scale)) return null;
    const [tab] = tabSites(token, scale)
      .map(([site, price]): [Label, number] => [
        site,
        tabDiscs(token, site, scale).reduce((sum, disc) => sum + cost(disc), price),
      ])
      .reduce((best, one) => (one[1] < best[1] ? one : best));
    discs.push(...tabDiscs(token, tab, scale));
    return tab;
  });
  return new Map(
    pieces.map(({ token, discs, cost }, nth) => {
      const tab = tabs[nth] ?? null;
      const radius = clamp(scale * 0.36, tab ? 6.5 : 5.5, 11);
      const badges = badgeSites(token, tab, scale, radius)
        .map((at, rank) => ({
          at,
          rank,
          cost: cost({ at: onTable(token, at, scale), radius: radius / scale }),
        }))
        .sort((a, b) => a.cost - b.cost)
        .slice(0, token.badges.length)
        .sort((a, b) => a.rank - b.rank)
        .map(({ at }) => at);
      discs.push(...discsOf(token, { tab: null, badges, radius }, scale));
      return [token.unit, { tab, badges, radius }];
    }),
  );
}

/** A piece's marks when nothing is near it. */
export const marksAlone = (token: Token, scale: number): Marks | undefined =>
  marksOf([token], scale).get(token.unit);

/** Whether a place on the table is under a piece's tab. */
export function onTab(token: Token, tab: Label | null | undefined, place: Point, scale: number): boolean {
  if (!tab) return false;
  const [x, y] = turned(sub(place, centreOf(token.pose)), -token.pose.facing);
  return Math.abs(x * scale - tab.at[0]) <= tab.width / 2 && Math.abs(y * scale + tab.at[1]) <= tab.depth / 2;
}
