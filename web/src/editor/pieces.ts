// The stands on the editor's table. The server says what they are, and the file in hand where they are.

import { corners, outline } from "../map/footprint";
import { add, bounds, holds, middle, signed, sub, turned } from "../map/geometry";
import { centreOf } from "../map/sheet";
import type { Badge, Doc, Point, Proof, Size, Token } from "../wire";
import { arrivalOf, facingOf } from "./armies";
import { entries, keyOf, type Path, pointAt, samePath, sideOf, tableOf, textAt } from "./doc";
import { members, nameOf, ownerOf, sortOf } from "./things";

/** One entry of the file may come to several pieces. */
export type Piece = { path: Path; token: Token; faulty?: boolean };

/** A proof, and the file that it is of. */
export type Proved = { doc: Doc; proof: Proof };

/** An entry that is at fault has no stands, yet must be there to be clicked and dragged. */
function standIn(doc: Doc, path: Path, [x, y]: Point, unit: number): Token {
  const leader = sortOf(path) === "leader";
  return {
    unit,
    number: null,
    name: nameOf(doc, path),
    side: sideOf(path),
    command: 0,
    pose: { x, y, facing: facingOf(doc, path) },
    stand: leader ? { width: 1, depth: 1 } : { width: 3, depth: 1.5 },
    stands: [[0, 0]],
    symbol: leader ? "commander" : "infantry",
    strength: 0,
    full_strength: 0,
    badges: [],
  };
}

/** To muster what is off the table, the server has to bring it on. It is drawn where the file has it. */
function putBack(tokens: Token[], at: Point, { width, depth }: Size): Token[] {
  if (holds({ left: 0, top: 0, right: width, bottom: depth }, at)) return tokens;
  const [x, y] = sub(at, middle(bounds(tokens.map(({ pose }) => centreOf(pose)))));
  return tokens.map((token) => ({
    ...token,
    pose: { ...token.pose, x: token.pose.x + x, y: token.pose.y + y },
  }));
}

const FAULT: Badge = { mark: "!", label: "at fault", tone: "bad", rule: "" };

const late = (turn: number): Badge => ({
  mark: `T${turn}`,
  label: `arrives on turn ${turn}`,
  tone: "plain",
  rule: "",
});

/** The things that have a fault of their own. */
export const faultyIn = ({ doc, proof }: Proved): Set<string> =>
  new Set(proof.faults.map(({ path }) => keyOf(ownerOf(doc, path) ?? [])));

/** Late and faulty pieces have badges to say so. */
export function piecesIn({ doc, proof }: Proved): Piece[] {
  const tokens = new Map(proof.tokens.map((token) => [token.unit, token]));
  const flawed = faultyIn({ doc, proof });
  const tables = new Map(proof.tables.map((table) => [keyOf(table.path), table]));
  return members(doc, entries(doc, ["sides"]))
    .flatMap((path, nth) => {
      const own = tables.get(keyOf(path))?.pieces.flatMap(({ unit }) => tokens.get(unit) ?? []) ?? [];
      const at = pointAt(doc, [...path, "at"]);
      const drawn = !at
        ? []
        : own.length
          ? putBack(own, at, tableOf(doc))
          : [standIn(doc, path, at, -1 - nth)];
      const [faulty, turn] = [flawed.has(keyOf(path)), arrivalOf(doc, path)];
      const badges = [...(faulty ? [FAULT] : []), ...(turn ? [late(turn)] : [])];
      return drawn.map((token) => ({
        path,
        faulty,
        token: { ...token, badges: [...badges, ...token.badges] },
      }));
    })
    .sort((a, b) => Number(a.token.symbol === "commander") - Number(b.token.symbol === "commander"));
}

/** A piece of the file `was`, where the file `now` has it. So a drag waits for no reply. */
export function carried(piece: Piece, was: Doc, now: Doc): Piece {
  const { path, token } = piece;
  const [from, to] = [pointAt(was, [...path, "at"]), pointAt(now, [...path, "at"])];
  const turn = facingOf(now, path) - facingOf(was, path);
  const same = textAt(was, [...path, "name"]) === textAt(now, [...path, "name"]);
  if (!from || !to || !same || (from === to && !turn)) return piece;
  const [x, y] = add(to, turned(sub(centreOf(token.pose), from), turn));
  return { ...piece, token: { ...token, pose: { x, y, facing: token.pose.facing + turn } } };
}

/** The pieces of one entry as a single block, the first of them giving its facing. */
export function blockOf(pieces: Piece[], path: Path): Token | undefined {
  const [first, ...rest] = pieces.flatMap((piece) => (samePath(piece.path, path) ? piece.token : []));
  if (!first) return undefined;
  const { facing } = first.pose;
  const box = bounds([first, ...rest].flatMap(corners).map((at) => turned(at, -facing)));
  const [x, y] = turned(middle(box), facing);
  return {
    ...first,
    pose: { x, y, facing },
    outline: { width: box.right - box.left, depth: box.bottom - box.top },
  };
}

/** Left between stands in line, so that rounding never makes them overlap. */
const GAP = 0.05;

/** What to add to a move so that a stand comes into line beside a friend, if one is within `reach`. */
export function intoLine(token: Token, by: Point, friends: Token[], reach: number): Point {
  const own = outline(token);
  const at = add(centreOf(token.pose), by);
  const nudges = friends
    .filter(
      ({ pose, symbol }) => symbol !== "commander" && Math.abs(signed(pose.facing - token.pose.facing)) < 1,
    )
    .flatMap((friend) => {
      const { width, depth } = outline(friend);
      return [-1, 1].map((hand) => {
        const offset: Point = [hand * ((width + own.width) / 2 + GAP), (depth - own.depth) / 2];
        return sub(add(centreOf(friend.pose), turned(offset, friend.pose.facing)), at);
      });
    })
    .filter((nudge) => Math.hypot(...nudge) < reach)
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  return nudges[0] ?? [0, 0];
}
