import { expect, test } from "vitest";
import { convert, round, unitOf } from "./measure";
import { cutAtNames, percent, percents } from "./words";

const measure = { yards_per_inch: 25, own: { name: "paces", per_inch: 50 }, scale: null };

test.each([
  ["inches", "fire at 7.9″ of 8″", "fire at 7.9″ of 8″"],
  ["centimetres", "2 dice at 7.9″, then 10″.", "2 dice at 20.1 cm, then 25.4 cm."],
  ["own", "hits on 5-6 at 4-6″", "hits on 5-6 at 200-300 paces"],
  ["own", "1½″ by ½″", "75 paces by 25 paces"],
  ["yards", "8″", "200 yd"],
] as const)("a sentence in %s: %s", (yardstick, said, shown) => {
  expect(convert(said, unitOf(measure, yardstick)).replaceAll("\u00a0", " ")).toBe(shown);
});

test("a game with no measure of its own is shown in inches", () => {
  expect(unitOf({ ...measure, own: null }, "own").name).toBe("inches");
});

test("a scale bar is a round length", () => {
  expect([9.7, 13, 470, 0.5].map(round)).toEqual([8, 10, 400, 0.4]);
});

test("a slim chance is not shown as none, nor a near certainty as one", () => {
  expect([0, 0.001, 0.5, 0.999, 1].map(percent)).toEqual(["0%", "<1%", "50%", ">99%", "100%"]);
});

test("the chances of one roll add up to 100%", () => {
  expect(percents([0.285, 0.715]).reduce((sum, one) => sum + Number.parseInt(one, 10), 0)).toBe(100);
  expect(percents([0.336, 0.337, 0.327])).toEqual(["33%", "34%", "33%"]);
  expect(percents([0.001, 0.999])).toEqual(["<1%", ">99%"]);
});

test("names are found in order, even where one is part of another", () => {
  expect(cutAtNames("Legion foot fire on Legion.", ["Legion foot", "Nobody", "Legion"])).toEqual([
    "",
    "Legion foot",
    " fire on ",
    "Legion",
    ".",
  ]);
});
