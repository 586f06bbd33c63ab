import { expect, test } from "vitest";
import { diceWords, readDice } from "./answers";

const D6 = [1, 2, 3, 4, 5, 6];
const D10 = [...D6, 7, 8, 9, 10];

test.each([
  ["6 2,5", D6, [6, 2, 5]],
  ["625", D6, [6, 2, 5]],
  ["", D6, []],
  ["10 1", D10, [10, 1]],
  ["0 1", D10, [10, 1]],
  ["0", D6, null],
  ["101", D10, null],
  ["7", D6, null],
  ["6 x", D6, null],
  ["1", [2, 3, 3, 4, 4, 5], null],
])("typed dice: %j", (text, faces, dice) => {
  expect(readDice(text, faces)).toEqual(dice);
});

test("dice are asked for by their kind", () => {
  const asked = [diceWords(2, D6), diceWords(9, D10), diceWords(1, [1, 1, 2, 2, 3, 3])];
  expect(asked).toEqual(["2 dice", "9 D10", "1 die marked 1, 1, 2, 2, 3, 3"]);
});
