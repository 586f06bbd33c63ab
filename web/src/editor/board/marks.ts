// Labels and objectives as the map draws them, leaving out any that have no place.

import { SIDES } from "../../common/words";
import type { Doc, Label, Objective } from "../../wire";
import { entries, get, pointAt, textAt } from "../doc";

export function labelsOf(doc: Doc): Label[] {
  return entries(doc, ["labels"]).flatMap((path) => {
    const at = pointAt(doc, [...path, "at"]);
    return at ? [{ text: textAt(doc, [...path, "text"]), at }] : [];
  });
}

export function objectivesOf(doc: Doc): Objective[] {
  return entries(doc, ["objectives"]).flatMap((path) => {
    const at = pointAt(doc, [...path, "at"]);
    const holder = get(doc, [...path, "held-by"]);
    const held_by = SIDES.find((side) => textAt(doc, ["sides", side, "name"]) === holder) ?? null;
    return at ? [{ name: textAt(doc, [...path, "name"]), at, held_by, points: null, counts_for: null }] : [];
  });
}
