import { expect, test } from "vitest";
import { decoded, fileName } from "./files";
import { inline, plain, readNumber, readNumbers, readPlain } from "./typing";

test("numbers are read as people type them, and anything else is left for the server to name", () => {
  expect(["1,100", "1,5", " -3 ", "2.25", "lots"].map(readNumber)).toEqual([1100, 1.5, -3, 2.25, "lots"]);
});

test.each(["1,200 x 1,700", "1200,1700", "1200, 1700", "1200 by 1700", "1200×1700"])(
  "%s is two numbers",
  (text) => {
    expect(readNumbers(text)).toEqual([1200, 1700]);
  },
);

test("a value is shown as the file would give it", () => {
  expect(inline([{ guns: 2, "a b": 'the "Bess"' }, true])).toBe(
    '[{ guns = 2, "a b" = "the \\"Bess\\"" }, true]',
  );
});

test("a file is read in any usual encoding", () => {
  const saved = [
    [0xc3, 0x85, 0x72],
    [0xef, 0xbb, 0xbf, 0xc3, 0x85, 0x72],
    [0xff, 0xfe, 0xc5, 0, 0x72, 0],
    [0xfe, 0xff, 0, 0xc5, 0, 0x72],
    [0xc5, 0x72],
  ];
  expect(saved.map((bytes) => decoded(Uint8Array.from(bytes)))).toEqual(saved.map(() => "År"));
});

test("any title gives a safe name for its file", () => {
  expect(["Düna, 1701", "../<script>", "?"].map(fileName)).toEqual([
    "düna-1701.toml",
    "script.toml",
    "scenario.toml",
  ]);
});

test("a list or a table is typed and shown without brackets, where that is not ambiguous", () => {
  for (const [typed, value] of [
    ["the mill, the church", ["the mill", "the church"]],
    ["the old fort: strong", { "the old fort": "strong" }],
    ["first: 0, last: 1, moon: yes", { first: 0, last: 1, moon: true }],
  ] as const)
    expect([readPlain(typed), plain(value)]).toEqual([value, typed]);
  expect(["the mill", "{ last = 1, moon"].map(readPlain)).toEqual(["the mill", "{ last = 1, moon"]);
  expect([["Smith, Jones", "the mill"], { at: [1, 2] }].map(plain)).toEqual([
    '["Smith, Jones", "the mill"]',
    "{ at = [1, 2] }",
  ]);
});
