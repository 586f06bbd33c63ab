// Troops come in as head counts, which the server musters by the rule set's own rules.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Problem } from "../../common/bits";
import { Dialog } from "../../common/Dialog";
import { useErrand } from "../../common/useErrand";
import type { HeadCount, Seasoning, Service } from "../../wire";
import { staff } from "../api";
import { commandsOf, sideName } from "../armies";
import { entries, type Path, sideOf, textAt } from "../doc";
import { useEditor } from "../Editor";
import { freshName, members, nameOf, sortOf } from "../things";
import { Select } from "./fields";
import { spaced } from "./OwnKeys";

const SERVICES: Service[] = [
  "infantry",
  "light-infantry",
  "grenadiers",
  "riflemen",
  "cavalry",
  "light-cavalry",
  "heavy-cavalry",
  "dragoons",
  "mounted-infantry",
  "artillery",
  "horse-artillery",
];
const SEASONINGS: Seasoning[] = ["militia", "raw", "trained", "regular", "veteran", "elite", "guards"];

const options = (words: string[]) => words.map((value) => ({ value, label: spaced(value) }));

/** Adds a unit to a command; or to a side, a new command with its leader and its first unit. */
export function Recruit({ to, onClose }: { to: Path; onClose: () => void }): JSX.Element {
  const editor = useEditor();
  const { doc, manuscript } = editor;
  const side = sideOf(to);
  const fresh = sortOf(to) === "side";
  const form = useId();
  const [type, setType] = useState<Service>("infantry");
  const [quality, setQuality] = useState<Seasoning>("regular");
  const { run, busy, problem } = useErrand();
  const gunners = type.endsWith("artillery");

  const enlist = async (typed: FormData): Promise<void> => {
    const text = (name: string): string => `${typed.get(name) ?? ""}`.trim();
    const names = (paths: Path[]): string[] => paths.map((path) => nameOf(doc, path));
    const command = fresh ? freshName(text("command"), names(commandsOf(doc, side))) : nameOf(doc, to);
    const unit: HeadCount = {
      side: sideName(doc, side),
      command,
      above: [],
      leader: text("leader") || null,
      name: freshName(text("name"), names(members(doc, [["sides", side]]))),
      men: gunners ? null : Number(text("men")),
      guns: Number(text("guns")),
      estimate: false,
      type,
      quality,
      nation: null,
      weapon: text("weapon") || null,
      pounds: Number(text("pounds")) || null,
    };
    await manuscript.rewrite((now) => staff.enlist(now, [unit], side));
    onClose();
    const joined = commandsOf(editor.doc, side).find(
      (path) => textAt(editor.doc, [...path, "name"]) === command,
    );
    const added = joined && entries(editor.doc, [...joined, "units"]).at(-1);
    if (added) editor.show(added);
  };
  const box = (
    name: string,
    label: string,
    more: object = { required: true, pattern: ".*\\S.*" },
  ): JSX.Element => (
    <label key={name} class="field-row">
      <span>{label}</span>
      <input
        name={name}
        autocomplete="off"
        data-first={name === (fresh ? "command" : "name") || undefined}
        {...more}
      />
    </label>
  );
  const many = { type: "number", min: 1, max: 1_000_000, required: true };
  return (
    <Dialog
      title={fresh ? `A command for the ${sideName(doc, side)}` : `A unit for ${nameOf(doc, to)}`}
      class="small recruit"
      onClose={onClose}
      buttons={
        <button type="submit" class="primary" form={form} aria-disabled={busy}>
          Add it
        </button>
      }
    >
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          const typed = new FormData(event.currentTarget);
          run(() => enlist(typed));
        }}
      >
        {fresh && [box("command", "The command's name"), box("leader", "Its leader", {})]}
        {fresh && <h3>Its first unit</h3>}
        {box("name", "The unit's name")}
        <Select label="Arm" options={options(SERVICES)} value={type} set={(one) => setType(one as Service)} />
        {gunners ? box("guns", "Guns", many) : box("men", "Men", many)}
        {gunners && box("pounds", "Weight of shot, pounds", { type: "number", min: 0, step: "any" })}
        <Select
          label="Quality"
          options={options(SEASONINGS)}
          value={quality}
          set={(one) => setQuality(one as Seasoning)}
        />
        {box("weapon", "Weapon", { placeholder: "the usual" })}
      </form>
      <Problem text={problem} />
    </Dialog>
  );
}
