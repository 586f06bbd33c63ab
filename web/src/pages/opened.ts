import { signal } from "@preact/signals";
import type { HouseFile } from "../study/HousePicker";

/** A scenario's id or text, with whatever was settled in the making of it. */
export type Opened = {
  text: string;
  humans?: [boolean, boolean];
  house?: HouseFile;
  free?: boolean;
  begun?: () => void;
};

/** The scenario that the player has opened or made. */
export const openedScenario = signal<Opened | null>(null);
