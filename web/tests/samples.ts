// Wire values for tests, and a made-up game that uses every word of the views' vocabulary.

import type * as wire from "../src/wire";

export function token(unit: number, x: number, y: number, more: Partial<wire.Token> = {}): wire.Token {
  return {
    unit,
    number: unit + 1,
    name: `Unit ${unit + 1}`,
    side: 0,
    command: 0,
    pose: { x, y, facing: more.side ? 180 : 0 },
    stand: { width: 3, depth: 1.5 },
    stands: [[0, 0]],
    symbol: "infantry",
    strength: 3,
    full_strength: 4,
    badges: [],
    ...more,
  };
}

export const event = (kind: wire.EventKind, more: Partial<wire.Dispatch> = {}): wire.Dispatch => ({
  kind,
  text: kind,
  units: [],
  rule: null,
  working: [],
  trail: null,
  ...more,
});

const CLOCK: wire.Clock = { turn: 1, turns: 6, side: 0, phase: "orders" };

export const beat = (more: Partial<wire.Beat>): wire.Beat => ({
  clock: CLOCK,
  seat: null,
  by_hand: false,
  events: [],
  tokens: [],
  gone: [],
  ...more,
});

/** A name that would run as a script if it were ever taken for markup. */
export const MARKUP = '<img src=x onerror="document.title=1">';

const block = (x: number, y: number, width: number, depth: number): wire.Point[] => [
  [x, y],
  [x + width, y],
  [x + width, y + depth],
  [x, y + depth],
];

const AREAS =
  "hill crops orchard woods forest broken marsh swamp village town fort boulders steep building".split(" ");
const LINES = "road stream marshy-stream river tree-line works hasty-works wall fence hedge".split(" ");

const feature = (kind: string, figure: wire.Figure, points: wire.Point[], width: number): wire.Feature => ({
  kind: kind as wire.Terrain,
  figure,
  name: kind,
  points,
  width,
});

export const TERRAIN: wire.Feature[] = [
  ...AREAS.map((kind, nth) => feature(kind, "area", block(2 + (nth % 7) * 9, nth < 7 ? 33 : 25, 6, 5), 0)),
  ...LINES.map((kind, nth) => {
    const points = [0, 1.5, 0].map((bend, mth): wire.Point => [4 + nth * 6 + bend, 13 + mth * 5]);
    return feature(kind, "line", points, nth < 4 ? 1 : 0.5);
  }),
  feature("ford", "crossing", [[23.5, 18]], 3),
  feature("bridge", "crossing", [[11.5, 18]], 1),
];

const ARMS =
  "infantry-column skirmishers cavalry cavalry-column cavalry-skirmishers guns limbered-guns wagon";

const rank = (many: number, pitch: number, y = 0): wire.Point[] =>
  Array.from({ length: many }, (_, nth) => [(nth - (many - 1) / 2) * pitch, y]);

const chip = (mark: string, colour: wire.Colour): wire.Badge => ({
  mark,
  label: `${colour} chip`,
  tone: "plain",
  colour,
  rule: "xx.rule",
});

/** A unit with a point of strength in each of its small stands. */
const ranked = (
  name: string,
  [width, depth]: wire.Point,
  stands: wire.Point[],
  more: Partial<wire.Token> = {},
): Partial<wire.Token> => ({
  name,
  stand: { width, depth },
  stands,
  strength: stands.length,
  full_strength: Math.max(stands.length, 6),
  ...more,
});

const FORMED: [x: number, y: number, Partial<wire.Token>][] = [
  [24, 6, ranked("Line", [1, 1], rank(10, 1), { badges: [chip("2", "white"), chip("P", "yellow")] })],
  [
    24,
    2.5,
    ranked("Prone", [1, 1], rank(7, 1), {
      symbol: "prone-infantry",
      full_strength: 9,
      badges: [chip("1", "red")],
    }),
  ],
  [
    32,
    4,
    ranked(
      "Column",
      [1, 1],
      rank(6, 1).map(([x]) => [0, x]),
      { symbol: "infantry-column" },
    ),
  ],
  [
    38,
    5,
    ranked("Wedge", [2, 2.5], [[0, 1.25], ...rank(2, 2, -1.25)], { symbol: "cavalry", full_strength: 3 }),
  ],
  [
    45,
    4,
    ranked(
      "Square",
      [2, 1],
      [
        [0, 1.5],
        [1.5, 0],
        [0, -1.5],
        [-1.5, 0],
      ],
      { turns: [0, 90, 180, 270], outline: { width: 4, depth: 4 }, badges: [chip("4", "green")] },
    ),
  ],
  [56, 6, ranked("Loose", [2, 1], rank(4, 3.5), { symbol: "skirmishers", hidden: true })],
  [
    52,
    2,
    ranked("Section", [1, 2], rank(2, 2), { symbol: "guns", full_strength: 2, badges: [chip("3", "blue")] }),
  ],
  [57, 2, ranked("Left guns", [1, 2], rank(2, 2), { symbol: "abandoned-guns", full_strength: 2 })],
  [62, 2, ranked("Crew", [1, 1], rank(2, 2), { symbol: "gunners", full_strength: 2 })],
  [47, 10, ranked("Marksman", [1, 1], rank(1, 0), { symbol: "marksman", side: 1, command: 1 })],
  [
    56,
    11,
    ranked("Two ranks", [2, 1], [...rank(4, 2, 0.5), ...rank(3, 2, -0.5)], {
      side: 1,
      command: 1,
      full_strength: 8,
    }),
  ],
];

export const TOKENS: wire.Token[] = [
  token(0, 8, 4, {
    name: "Six stands",
    stand: { width: 1.5, depth: 1 },
    stands: [-1.5, 0, 1.5].flatMap((x) => [0.5, -0.5].map((y): wire.Point => [x, y])),
    strength: 18,
    full_strength: 24,
    badges: [{ mark: "Sh", label: "shaken", tone: "warning", rule: "xx.rule" }],
  }),
  token(1, 16, 4, { name: MARKUP, number: null, symbol: "commander", stand: { width: 1.5, depth: 1.5 } }),
  ...ARMS.split(" ").map((arm, nth) =>
    token(nth + 2, 12 + nth * 4, 10, {
      side: 1,
      command: 1,
      symbol: arm as wire.Symbol,
      ...(/column|guns|wagon/.test(arm) && { stand: { width: 1.5, depth: 3 } }),
    }),
  ),
  ...FORMED.map(([x, y, more], nth) => token(nth + 10, x, y, more)),
];

const track = (
  group: string,
  label: string,
  value: number,
  limit: number,
  colour: wire.Colour | null,
): wire.Track => ({ group, label, value, limit, colour, rule: "xx.rule" });

const TRACKS = [
  track("Rounds", "Grape", 3, 4, "red"),
  track("Rounds", "Ball", 11, 16, "yellow"),
  track("Wounds", "Captain", 1, 3, null),
];

export const ROLLS: wire.Working[] = [6, 10, 12, 20].map((sides) => ({
  rule: "xx.rule",
  text: "To hit",
  modifier: null,
  dice: [1, sides],
  sides,
  scored: [false, true],
}));

const army = (name: string, colour: wire.Coat, facing: number): wire.Army => ({
  name,
  colour,
  facing,
  briefing: MARKUP,
  deployment: [],
  bonus: 0,
  wins_ties: false,
});

export const SETTING: wire.Setting = {
  scenario: {
    title: "A sampler",
    date: null,
    ruleset: "xx",
    summary: "",
    briefing: "",
    history: null,
    notes: null,
    sources: [],
    table: { width: 66, depth: 40 },
    measure: { yards_per_inch: null, own: { name: "paces", per_inch: 50 }, scale: null },
    turns: 6,
    first: 0,
    terrain: TERRAIN,
    labels: [],
    objectives: [{ name: "the fort", at: [46, 28], held_by: null, points: null, counts_for: null }],
    sides: [army("Saxons", "white", 0), army("Swedes", "yellow", 180)],
    commands: [0, 1].map((side) => ({ name: `Wing ${side}`, side: side as wire.Side, under: null })),
  },
  tokens: TOKENS,
  about: { id: "xx", title: "Sampler", credit: "", primer: [] },
  rules: [
    {
      id: "xx.rule",
      title: "Orders",
      origin: "house",
      section: null,
      text: "An order carries 12″.",
      advice: false,
      on: null,
      values: {},
    },
  ],
};

const field = (name: string, kind: wire.FieldKind, usual: wire.JsonValue): wire.Field => ({
  name,
  label: `The ${name}`,
  kind,
  default: usual,
});

const FIELDS: wire.Field[] = [
  field("distance", { type: "number", min: 0, max: 12, whole: false, inches: true }, 2),
  field("haste", { type: "flag" }, false),
  field(
    "order",
    { type: "choice", options: ["hold", "attack"].map((value) => ({ value, label: value })) },
    "hold",
  ),
  field("target", { type: "unit", among: [2, 3, 4, 5, 6, 7] }, 2),
  field("supports", { type: "units", among: [0, 1] }, []),
  field("place", { type: "point" }, null),
  field(
    "bids",
    {
      type: "rows",
      fields: [field("points", { type: "number", min: 0, max: 5, whole: true, inches: false }, 2)],
      budget: { field: "points", total: 3 },
    },
    [],
  ),
];

export const STATE: wire.GameState = {
  seq: 1,
  version: 1,
  seat: 0,
  shared: false,
  seed_chosen: false,
  proposal: null,
  seats: [{ side: 0, commands: null, general: null, awaited: true }],
  view: {
    clock: { ...CLOCK, card: "Q♠" },
    phases: ["orders", "fire"],
    conditions: [{ text: "Fog: sight is 10″.", rule: "xx.rule", tone: "warning" }],
    tokens: TOKENS,
    units: TOKENS.map((one) => ({
      ...one,
      presence: "present",
      summary: "",
      facts: [],
      tracks: one.name === "Section" ? TRACKS : [],
      actions: [],
      movable: false,
    })),
    meters: [
      { group: "Army morale", label: "Saxons", side: 0, value: 2, limit: 9, note: null, rule: "xx.rule" },
    ],
    cards: [
      { face: "A♥", label: "Left wing", side: 0, state: "played" },
      { face: "Q♠", label: "Drawn card", side: 1, state: "in-play" },
      { face: "K♥", label: "The guns", side: 0, state: "in-deck" },
    ],
    zones: [
      { kind: "deployment", label: "Saxon ground", outline: block(2, 1, 16, 6) },
      { kind: "smoke", label: "Smoke", outline: block(50.5, 3.5, 3, 1) },
    ],
    arrows: [{ from: [2, 8], to: [9, 12], side: 0, label: "Attack" }],
    standing: { scores: [0, 0], objectives: [null], remarks: [] },
  },
  decision: {
    kind: "form",
    prompt: "Write your orders.",
    units: [],
    form: { title: "Orders", rule: "xx.rule", fields: FIELDS },
    routine: "write-orders",
    buttons: [],
    warning: null,
    suggestions: [],
  },
  result: null,
  dice: null,
  can_undo: false,
  can_rewind: false,
  can_override: false,
  beats: 1,
  cuts: 0,
  typed_dice: false,
  standing: {},
  delegated: [],
  intentions: [],
  secrets: false,
  stalled: null,
};
