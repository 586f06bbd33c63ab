import { expect, test } from "vitest";
import { cutAtAnyName } from "./names";

test("the longest name wins, and a name inside a word is none", () => {
  const names = ["Lee", "Lee's Legion (left)", "Foot"];
  expect(cutAtAnyName("Lee's Legion (left) joins Lee at Leesburg", names)).toEqual([
    "",
    "Lee's Legion (left)",
    " joins ",
    "Lee",
    " at Leesburg",
  ]);
  expect(cutAtAnyName("Lee's brigade holds", names)).toEqual(["Lee's brigade holds"]);
});
