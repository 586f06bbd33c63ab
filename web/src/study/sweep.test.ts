import { expect, test } from "vitest";
import type { Field } from "../wire";
import { typedNumber } from "./Numbers";
import { figure, merged, sweep } from "./sweep";

test("outcomes from several situations keep their order", () => {
  const list = (outcomes: string) => [...outcomes].map((outcome) => ({ outcome, p: 0 }));
  expect(merged([list("bd"), list("abcde")]).join("")).toBe("abcde");
});

test("a table over a distance stops at its end, and a step of nothing gives no rows", () => {
  const kind = { type: "number", min: 0, max: 99, whole: false, inches: true } as const;
  const range: Field = { name: "range", label: "Range", default: 2, kind };
  expect(sweep(range, { from: 0.1, to: 0.3, step: 0.1 }).map((row) => row.label)).toEqual([
    "0.1″",
    "0.2″",
    "0.3″",
  ]);
  expect(sweep(range, { from: 1, to: 9, step: 0 })).toEqual([]);
});

test("a slim chance is not shown as none", () => {
  expect([0, 1e-6, 1 / 6, 0.9999, 1].map(figure)).toEqual(["–", "<0.1%", "16.7%", ">99.9%", "100.0%"]);
});

test("only a plain number is read as one", () => {
  expect([" +2", "−1", "0.5", "1,5", "", "1e3"].map(typedNumber)).toEqual([2, -1, 0.5, "1,5", "", "1e3"]);
});
