import { expect, test } from "vitest";
import { headingOf } from "./heading";

const headed = (text: string, skipped = 1) =>
  headingOf({ lines: [{ line: 1, text }], skipped: [{ line: skipped, why: "" }] });

test("a title gives the battle its name, and its date if it has one", () => {
  expect(headed("Hobkirk's Hill, 25 April 1781 | |")).toEqual({
    title: "Hobkirk's Hill",
    date: "25 April 1781",
  });
  expect(headed("Camden, July 4, 1780")).toEqual({ title: "Camden", date: "July 4, 1780" });
  expect(headed("# The Mill")).toEqual({ title: "The Mill" });
});

test("neither the columns' headings nor a side is taken for a title", () => {
  expect([headed("Side | Unit | Men"), headed("British", 9)]).toEqual([{}, {}]);
});
