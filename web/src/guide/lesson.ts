// The guided battle, which is data in `lessons/`.

import script from "../../lessons/first-battle.json";
import scenario from "../../lessons/first-battle.toml?raw";
import type { NewGame } from "../wire";
import type { Control } from "./controls";
import type { Sign } from "./signs";

/** All that is given must hold. `from` and `to` are turns, and `button` is a label in the bar. */
export type Occasion = { sign?: Sign; phase?: string; button?: string; from?: number; to?: number };

export type Prompt = {
  id: string;
  title: string;
  /** Words between pairs of asterisks are bold. */
  text: string;
  /** In place of `text` on a touch screen. */
  touch?: string;
  when: Occasion;
  /** What the player does to have learnt it. Without this, it comes up at every occasion. */
  until?: Sign | Control;
  point?: Control;
};

/** The most pressing first. */
export const PROMPTS = script.prompts as Prompt[];

export const FIRST_BATTLE: NewGame = { scenario, players: script.players as NewGame["players"] };
