import { call } from "../api";
import type { Doc, Enlisted, HeadCount, House, Proof, Side } from "../wire";

export type Density = "open" | "mixed" | "close";

const post = <Reply>(route: string, body: unknown): Promise<Reply> =>
  call("POST", `/editor/${route}`, { body });

/** The editor's routes. None of them keeps anything. */
export const staff = {
  /** A built-in id, or a scenario file's text. */
  read: (scenario: string) => post<Doc>("read", { scenario }),
  blank: (ruleset: string) => post<Doc>("blank", { ruleset }),
  proof: (doc: Doc, house?: House) => post<Proof>("proof", { doc, house }),
  enlist: (doc: Doc, units: HeadCount[], side?: Side) => post<Enlisted>("enlist", { doc, units, side }),
  convert: (doc: Doc, ruleset: string) => post<Enlisted>("convert", { doc, ruleset }),
  deploy: (doc: Doc, side?: Side) => post<Doc>("deploy", { doc, side }),
  ground: (doc: Doc, seed: number, density: Density) => post<Doc>("ground", { doc, seed, density }),
};
