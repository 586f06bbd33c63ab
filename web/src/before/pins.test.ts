import { expect, test } from "vitest";
import type { Field } from "../wire";
import { pinsOf } from "./pins";

const at: Field = { name: "at", label: "Place", default: null, kind: { type: "point" } };
const posts: Field = { ...at, name: "posts", kind: { type: "rows", fields: [at], budget: null } };

test("a pin in a row moves that row's point alone", () => {
  const values = { at: [1, 2], posts: [{ at: [3, 4] }, { at: [5, 6], men: 9 }, { at: [7, null] }] };
  const pins = pinsOf([at, posts], values);
  expect(pins.map((pin) => pin.at.join())).toEqual(["1,2", "3,4", "5,6"]);
  expect(pins[2]?.moved([0, 0])).toEqual({ ...values, posts: values.posts.with(1, { at: [0, 0], men: 9 }) });
});
