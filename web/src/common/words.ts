import type { Army, Clock, General, Origin, Presence, Scenario, Side, Verdict } from "../wire";

export const GENERALS: Record<General, string> = {
  regular: "Regular: fights like a soldier",
  veteran: "Veteran: thinks ahead",
  hold: "Hold: stands and fires",
  rush: "Rush: goes straight at you",
  random: "Random: any legal move",
};

export const ORIGINS: Record<Origin, { name: string; meaning: string }> = {
  source: { name: "source", meaning: "Stated in the author's document." },
  base: {
    name: "base game",
    meaning: "From the game that the document amends or is part of, as other publications give it.",
  },
  house: { name: "house", meaning: "Linstock's own default, where the sources are silent." },
  user: { name: "yours", meaning: "Changed by the scenario or by your house rules." },
};

export const ABSENCES: Record<Presence, string> = {
  present: "",
  awaited: "yet to arrive",
  hidden: "unseen",
  lost: "lost",
  departed: "marched off",
};

export const SIDES: [Side, Side] = [0, 1];

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const lower = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

/** With a full stop, unless it has an ending of its own. */
export const stopped = (text: string): string => (/[.?!…]$/.test(text) ? text : `${text}.`);

export const count = (many: number, one: string, more = `${one}s`): string =>
  `${many} ${many === 1 ? one : more}`;

export const plusOrMinus = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

/** Never rounds a chance to nothing or to a certainty. */
export function percent(share: number): string {
  if (share > 1e-9 && share < 0.005) return "<1%";
  if (share < 1 - 1e-9 && share >= 0.995) return ">99%";
  return `${Math.round(share * 100)}%`;
}

/** Shares of a whole, rounded so that they still add up to 100%. */
export function percents(shares: number[]): string[] {
  const whole = shares.map((share) => Math.floor(share * 100 + 1e-9));
  const spare = Math.round(shares.reduce((sum, share, nth) => sum + share * 100 - (whole[nth] ?? 0), 0));
  const rest = (nth: number): number => (shares[nth] ?? 0) * 100 - (whole[nth] ?? 0);
  const raised = [...shares.keys()].sort((a, b) => rest(b) - rest(a)).slice(0, spare);
  return shares.map((share, nth) => {
    const rounded = (whole[nth] ?? 0) + Number(raised.includes(nth));
    return rounded > 0 && rounded < 100 ? `${rounded}%` : percent(share);
  });
}

export const titled = (piece: { number: number | null; name: string }): string =>
  piece.number === null ? piece.name : `${piece.number} · ${piece.name}`;

export const turnOf = (clock: Clock): string =>
  clock.turn ? `Turn ${clock.turn} of ${clock.turns}` : "Before the battle";

export const outcome = (verdict: Verdict, names: [string, string]): string =>
  verdict.winner === null ? "A drawn battle" : `Victory to the ${names[verdict.winner]}`;

export const namesOf = ({ sides }: Scenario): [string, string] => [sides[0].name, sides[1].name];

/** The classes that give anything inside them a side's colours and shapes. */
export const coatOf = (scenario: { sides: Record<Side, Pick<Army, "colour">> }, side: Side | null): string =>
  side === null ? "coat-none" : `coat-${scenario.sides[side].colour} side-${side}`;

/** Cuts a sentence at each of the names that it gives in order. The odd pieces are the names. */
export function cutAtNames(text: string, names: string[]): string[] {
  const pieces: string[] = [];
  let rest = text;
  for (const name of names) {
    const at = name ? rest.indexOf(name) : -1;
    if (at < 0) continue;
    pieces.push(rest.slice(0, at), name);
    rest = rest.slice(at + name.length);
  }
  return [...pieces, rest];
}

/** An order's label without the target that it ends with: "Fire at the Guards" is "Fire". */
export const without = (label: string, target: string): string =>
  label.endsWith(target)
    ? label.slice(0, -target.length).replace(/( (at|on))?( the)? $/, "") || label
    : label;
