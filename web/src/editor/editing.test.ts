import { describe, expect, test } from "vitest";
import type { Doc, RuleView } from "../wire";
import { appoint, facingOf, putUnder, renameCommand, renameSide, reorder, transfer } from "./armies";
import { get, listAt, type Path, put, putTidily, tableOf } from "./doc";
import { valuesIn, withValues } from "./rules";
import { copied, members, moved, ownerOf, removed, resized, wheeled } from "./things";

const BATTLE: Doc = {
  title: "A brush",
  first: "Red",
  table: { width: 48, depth: 36 },
  setup: { attacker: "Red", year: 1780 },
  terrain: [{ kind: "building", name: "Mill", at: [10, 10], size: [4, 2] }],
  objectives: [{ name: "the ford", at: [24, 18], "held-by": "Blue", "counts-for": "Red" }],
  sides: [
    {
      name: "Red",
      commands: [
        { name: "Army", leader: { name: "Howe", level: "division", facing: 10, at: [24, 2] } },
        {
          name: "Left",
          under: "Army",
          units: [
            { name: "Foot 1", men: 300, whim: { a: 1 }, at: [10, 6] },
            { name: "Foot 2", men: 200, at: [14, 6] },
          ],
        },
        { name: "Pickets", under: "Left", facing: 90, units: [{ name: "Rifles", at: [12, 12] }] },
        { name: "Right" },
      ],
    },
    { name: "Blue", commands: [{ name: "Militia", units: [{ name: "Hill's", at: [24, 30] }] }] },
  ],
};

const command = (nth: number): Path => ["sides", 0, "commands", nth];
const unit = (of: number, nth: number): Path => [...command(of), "units", nth];
const column = (doc: Doc, list: Path, key: string): unknown[] =>
  listAt(doc, list).map((one) => get(one, [key]));
const COMMANDS = ["sides", 0, "commands"];

describe("the file", () => {
  test("an edit leaves the original alone, and keeps keys that the editor does not know", () => {
    const next = put(BATTLE, [...unit(1, 0), "men"], 450);
    expect(get(next, unit(1, 0))).toEqual({ name: "Foot 1", men: 450, whim: { a: 1 }, at: [10, 6] });
    expect(get(BATTLE, [...unit(1, 0), "men"])).toBe(300);
    expect(next.terrain).toBe(BATTLE.terrain);
  });

  test("an edit that changes nothing is no edit", () => {
    expect(put(BATTLE, ["title"], "A brush")).toBe(BATTLE);
    expect(put(BATTLE, ["rules", "some.rule", "on"], undefined)).toBe(BATTLE);
  });

  test("a table that is emptied goes, and its parents with it", () => {
    const path = ["rules", "some.rule", "on"];
    expect(putTidily(put(BATTLE, path, true), path, undefined, 0)).toEqual(BATTLE);
  });

  test("nonsense in the file still gives a table to draw", () => {
    expect(tableOf({ table: { width: "wide", depth: 1e9 } })).toEqual({ width: 48, depth: 1200 });
    expect(get({}, ["constructor"])).toBeUndefined();
    expect(members({ sides: 3 }, [["sides", 0]])).toEqual([]);
  });

  test("a fault belongs to the smallest thing that is there", () => {
    expect(ownerOf(BATTLE, [...unit(1, 1), "men"])).toEqual(unit(1, 1));
    expect(ownerOf(BATTLE, [...command(3), "leader"])).toEqual(command(3));
    expect(ownerOf(BATTLE, ["table", "width"])).toBeUndefined();
  });
});

describe("on the table", () => {
  const left = members(BATTLE, [command(1)]);
  const places = (doc: Doc): unknown[] => left.map((path) => get(doc, [...path, "at"]));

  test("a command takes those under it along, and keeps its shape at the edge", () => {
    expect(places(moved(BATTLE, left, [-30, 1])).join(" ")).toBe("0,7 4,7 2,13");
  });

  test("a command wheels about its middle, and back to just what it was", () => {
    const turned = wheeled(BATTLE, left, 90);
    expect(places(turned).join(" ")).toBe("9,11 9,7 15,9");
    expect(left.map((path) => facingOf(turned, path))).toEqual([90, 90, 180]);
    expect(wheeled(turned, left, -90)).toEqual(BATTLE);
  });

  test("the second side faces down the table unless it says otherwise", () => {
    const path = ["sides", 1, "commands", 0, "units", 0];
    expect(get(wheeled(BATTLE, [path], 195), [...path, "facing"])).toBe(15);
  });

  test("a copy has the next free name, and no place name is lettered twice", () => {
    const { doc, path } = copied(BATTLE, unit(1, 0), [0, 3]);
    expect(get(doc, path)).toEqual({ name: "Foot 3", men: 300, whim: { a: 1 }, at: [10, 9] });
    expect(column(copied(BATTLE, ["terrain", 0], [2, 2]).doc, ["terrain"], "name")).toEqual([
      "Mill",
      undefined,
    ]);
  });

  test("several units are removed at once, whatever their order", () => {
    const many = put(
      BATTLE,
      [...command(3), "units"],
      Array.from({ length: 12 }, (_, men) => ({ men })),
    );
    const rest = removed(
      many,
      [2, 10, 9, 0, 1, 3, 4, 5].map((nth) => unit(3, nth)),
    );
    expect(column(rest, [...command(3), "units"], "men")).toEqual([6, 7, 8, 11]);
    expect(get(removed(BATTLE, [unit(2, 0)]), command(2))).toEqual({
      name: "Pickets",
      under: "Left",
      facing: 90,
    });
  });

  test("a wider table stretches the map, or keeps its middle or its corner", () => {
    const wide = resized(BATTLE, { width: 96, depth: 36 }, "edges");
    const mills = (["edges", "middle", "corner"] as const).map((anchor) =>
      get(resized(BATTLE, { width: 96, depth: 36 }, anchor), ["terrain", 0, "at", 0]),
    );
    expect(mills).toEqual([20, 34, 10]);
    expect(wide.table).toEqual({ width: 96, depth: 36 });
    expect(get(wide, ["objectives", 0, "at"])).toEqual([48, 18]);
    expect(get(wide, [...command(0), "leader", "at"])).toEqual([48, 2]);
  });
});

describe("the armies", () => {
  test("a side's new name follows it through the file", () => {
    const next = renameSide(BATTLE, 0, "British");
    expect(JSON.stringify(next)).toBe(JSON.stringify(BATTLE).replaceAll('"Red"', '"British"'));
  });

  test("a command keeps its subordinates when renamed, and hands them up when removed", () => {
    expect(column(renameCommand(BATTLE, command(1), "Van"), COMMANDS, "under")).toEqual([
      undefined,
      "Army",
      "Van",
      undefined,
    ]);
    expect(column(removed(BATTLE, [command(1)]), COMMANDS, "under")).toEqual([undefined, "Army", undefined]);
    expect(column(removed(BATTLE, [command(0)]), COMMANDS, "under")).toEqual([undefined, "Left", undefined]);
  });

  test("a command put under a later one moves after it, with its own", () => {
    const { doc, path } = putUnder(BATTLE, command(1), command(3));
    expect(column(doc, COMMANDS, "name")).toEqual(["Army", "Right", "Left", "Pickets"]);
    expect(column(doc, COMMANDS, "under")).toEqual([undefined, undefined, "Right", "Left"]);
    expect(path).toEqual(command(2));
  });

  test("a unit changes command without turning", () => {
    const { doc, path } = transfer(BATTLE, unit(1, 1), command(2));
    expect(path).toEqual(unit(2, 1));
    expect(get(doc, path)).toEqual({ name: "Foot 2", men: 200, at: [14, 6], facing: 0 });
    expect(column(doc, [...command(1), "units"], "name")).toEqual(["Foot 1"]);
  });

  test("a unit moves up its list, but not off it", () => {
    expect(column(reorder(BATTLE, unit(1, 1), -1).doc, [...command(1), "units"], "name")).toEqual([
      "Foot 2",
      "Foot 1",
    ]);
    expect(reorder(BATTLE, unit(1, 0), -1).doc).toBe(BATTLE);
  });

  test("a new leader has the rule set's keys of the last", () => {
    const { doc, path } = appoint(BATTLE, command(3), [5, 5]);
    expect(get(doc, path)).toEqual({ name: "New leader", level: "division", at: [5, 5] });
  });
});

test("the file keeps only those numbers of a rule that differ from the rulebook's", () => {
  const values = { on: false, range: { musket: 8, rifle: 12 } };
  const rule = { id: "x.fire", values } as unknown as RuleView;
  const partly = put(BATTLE, ["rules", "x.fire", "range", "rifle"], 16);
  expect(valuesIn(partly, rule)).toEqual({ on: false, range: { musket: 8, rifle: 16 } });
  expect(withValues(partly, rule, { ...values, on: true }).rules).toEqual({ "x.fire": { on: true } });
  expect(withValues(partly, rule, values)).toEqual(BATTLE);
});
