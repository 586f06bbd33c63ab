import { call } from "../api";
import type { Density, Doc, Enlisted, HeadCount, House, Proof, Side } from "../wire";

/** A scenario, and the house rules that it is being made under. */
export type Papers = { doc: Doc; house?: House };

const post = <Reply>(route: string, body: unknown): Promise<Reply> =>
  call("POST", `/editor/${route}`, { body });

/** The editor's routes. None of them keeps anything. */
export const staff = {
  /** A built-in id, or a scenario file's text. */
  read: (scenario: string) => post<Doc>("read", { scenario }),
  blank: (ruleset: string) => post<Doc>("blank", { ruleset }),
  proof: (papers: Papers) => post<Proof>("proof", papers),
  enlist: (papers: Papers, units: HeadCount[], side?: Side) =>
    post<Enlisted>("enlist", { ...papers, units, side }),
  convert: ({ doc }: Papers, ruleset: string) => post<Enlisted>("convert", { doc, ruleset }),
  deploy: (papers: Papers, side?: Side) => post<Doc>("deploy", { ...papers, side }),
  ground: (papers: Papers, seed: number, density: Density) =>
    post<Doc>("ground", { ...papers, seed, density }),
};
