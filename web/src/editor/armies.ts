// Edits to the armies that must keep the file's references right: names, and the chain of command.

import type { Coat, Doc, Side } from "../wire";
import {
  append,
  entries,
  get,
  listAt,
  type Made,
  numberAt,
  type Path,
  pointAt,
  put,
  putTidily,
  samePath,
  sideOf,
  tableAt,
  textAt,
} from "./doc";

export const COATS: Coat[] = ["red", "blue", "grey", "green", "white", "yellow"];

export const sideName = (doc: Doc, side: Side): string =>
  textAt(doc, ["sides", side, "name"]) || (side ? "Second side" : "First side");

export const colourOf = (doc: Doc, side: Side): Coat =>
  COATS.find((one) => one === get(doc, ["sides", side, "colour"])) ?? (side ? "blue" : "red");

/** The classes that give anything inside them a side's colours. */
export const coat = (doc: Doc, side: Side): string => `coat-${colourOf(doc, side)} side-${side}`;

export const commandOf = (path: Path): Path => path.slice(0, 4);

export const commandsOf = (doc: Doc, side: Side): Path[] => entries(doc, ["sides", side, "commands"]);

/** Its leader, and its own units. */
export function piecesOf(doc: Doc, command: Path): Path[] {
  const leader = [...command, "leader"];
  return [...(get(doc, leader) === undefined ? [] : [leader]), ...entries(doc, [...command, "units"])];
}

/** Only an earlier command can be over it, so the chain has no loops. */
export function superiorOf(doc: Doc, command: Path): Path | undefined {
  const under = get(doc, [...command, "under"]);
  if (under === undefined) return undefined;
  const earlier = commandsOf(doc, sideOf(command)).slice(0, Number(command[3]));
  return earlier.find((other) => get(doc, [...other, "name"]) === under);
}

/** A command, and all that are under it at any remove. */
export function commandsUnder(doc: Doc, command: Path): Path[] {
  const found = [command];
  for (const other of commandsOf(doc, sideOf(command))) {
    const superior = superiorOf(doc, other);
    if (superior && found.some((one) => samePath(one, superior))) found.push(other);
  }
  return found;
}

/** The way that a piece or a command faces if it does not say. */
export function usualFacing(doc: Doc, path: Path): number {
  const command = path.length > 4 ? numberAt(doc, [...commandOf(path), "facing"]) : undefined;
  const side = path.length > 2 ? numberAt(doc, ["sides", sideOf(path), "facing"]) : undefined;
  return command ?? side ?? 180 * sideOf(path);
}

export const facingOf = (doc: Doc, path: Path): number =>
  numberAt(doc, [...path, "facing"]) ?? usualFacing(doc, path);

export const arrivalOf = (doc: Doc, piece: Path): number | undefined =>
  numberAt(doc, [...piece, "arrives"]) ?? numberAt(doc, [...commandOf(piece), "arrives"]);

const replaced = (doc: Doc, paths: Path[], old: unknown, to: unknown): Doc =>
  old === undefined
    ? doc
    : paths.reduce((next, path) => (get(next, path) === old ? put(next, path, to) : next), doc);

const unders = (doc: Doc, command: Path): Path[] =>
  commandsOf(doc, sideOf(command))
    .filter((other) => samePath(superiorOf(doc, other) ?? [], command))
    .map((other) => [...other, "under"]);

export function renameCommand(doc: Doc, command: Path, name: string): Doc {
  const old = get(doc, [...command, "name"]);
  return put(replaced(doc, unders(doc, command), old, name), [...command, "name"], name);
}

/** A rule set may name a side in `setup`, under keys that only it knows. */
export function renameSide(doc: Doc, side: Side, name: string): Doc {
  const mentions = [
    ["first"],
    ...entries(doc, ["objectives"]).flatMap((path) => [
      [...path, "held-by"],
      [...path, "counts-for"],
    ]),
    ...Object.keys(tableAt(doc, ["setup"])).map((key) => ["setup", key]),
  ];
  return put(replaced(doc, mentions, get(doc, ["sides", side, "name"]), name), ["sides", side, "name"], name);
}

/** Those under it pass to its own superior. */
export function removeCommand(doc: Doc, command: Path): Doc {
  const { name, under } = tableAt(doc, command);
  return putTidily(replaced(doc, unders(doc, command), name, under), command, undefined, 2);
}

/** The file must give a superior first, so a command put under a later one moves down, with its own. */
export function putUnder(doc: Doc, command: Path, superior: Path | undefined): Made {
  const linked = put(doc, [...command, "under"], superior && get(doc, [...superior, "name"]));
  const last = Number(superior?.[3] ?? -1);
  if (last < Number(command[3])) return { doc: linked, path: command };
  const going = commandsUnder(doc, command).map((path) => Number(path[3]));
  const list = command.slice(0, 3);
  const all = listAt(linked, list);
  const before = all.filter((_, nth) => nth <= last && !going.includes(nth));
  const order = [
    ...before,
    ...all.filter((_, nth) => nth <= last && going.includes(nth)),
    ...all.slice(last + 1),
  ];
  return { doc: put(linked, list, order), path: [...list, before.length] };
}

/** It keeps its place and facing on the table. */
export function transfer(doc: Doc, unit: Path, command: Path): Made {
  if (samePath(commandOf(unit), command)) return { doc, path: unit };
  const facing = facingOf(doc, unit);
  const made = append(putTidily(doc, unit, undefined, 4), [...command, "units"], get(doc, unit));
  const stated = facing === usualFacing(made.doc, made.path) ? undefined : facing;
  return { ...made, doc: put(made.doc, [...made.path, "facing"], stated) };
}

/** Units are numbered in their order, and later terrain is drawn over earlier. */
export function reorder(doc: Doc, path: Path, by: 1 | -1): Made {
  const other = [...path.slice(0, -1), Number(path.at(-1)) + by];
  if (get(doc, other) === undefined) return { doc, path };
  return { doc: put(put(doc, path, get(doc, other)), other, get(doc, path)), path: other };
}

/** A new leader takes the rule set's keys from the side's last, since some may be required. */
export function appoint(doc: Doc, command: Path, at: unknown): Made {
  const leaders = commandsOf(doc, sideOf(command)).map((other) => [...other, "leader"]);
  const model = leaders.findLast((leader) => pointAt(doc, [...leader, "at"]));
  const { facing: _, arrives: __, unconfirmed: ___, ...keys } = model ? tableAt(doc, model) : {};
  const path = [...command, "leader"];
  return { doc: put(doc, path, { ...keys, name: "New leader", at }), path };
}
