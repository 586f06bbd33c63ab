import { expect, test } from "vitest";
import type { HeadCount, OrderOfBattle } from "../wire";
import { rowsOf } from "./rows";

const BLANK = { above: [], leader: null, guns: 0, estimate: false, type: null, quality: null };
const unit = (side: string, command: string, men: number): HeadCount => {
  return { ...BLANK, side, command, men, name: "Foot", nation: null, weapon: null, pounds: null };
};

test("every line has a row, and each side and command its sum", () => {
  const file = [
    "A battle",
    "British",
    " Van",
    "  Foot (167)",
    "",
    " Rear",
    "  Foot (200), Foot (49)",
    "Rebels",
    " Foot (9)",
  ];
  const order: OrderOfBattle = {
    units: [
      { line: 4, unit: unit("British", "Van", 167) },
      { line: 7, unit: unit("British", "Rear", 200) },
      { line: 7, unit: unit("British", "Rear", 49) },
      { line: 9, unit: unit("Rebels", "", 9) },
    ],
    lines: file.map((text, nth) => ({ line: nth + 1, text })),
    skipped: [{ line: 1, why: "a title" }],
    warnings: [],
    layout: "list",
    columns: [],
    sheets: [],
    sheet: null,
  };
  const said = rowsOf(order).map((row) => {
    const words =
      row.kind === "skipped" ? row.why : row.kind === "unit" ? row.unit.men : `${row.name} ${row.sum.men}`;
    return `${row.lines} ${words}`;
  });
  expect(said).toEqual([
    "1 Skipped: a title",
    "2 British 416",
    "3 Van 167",
    "4 167",
    "5 Struck out",
    "6 Rear 249",
    "7 200",
    "7 49",
    "8 Rebels 9",
    "9 9",
  ]);
});
