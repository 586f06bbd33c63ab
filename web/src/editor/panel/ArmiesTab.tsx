import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count, SIDES } from "../../common/words";
import type { Doc, Side } from "../../wire";
import { staff } from "../api";
import { arrivalOf, coat, commandsOf, piecesOf, sideName, superiorOf } from "../armies";
import { entries, keyOf, numberAt, type Path, samePath } from "../doc";
import { useEditor } from "../Editor";
import { sortOf } from "../things";
import { CommandLeaf, PieceLeaf, SideLeaf } from "./army-leaves";
import { Entry } from "./Entry";
import { Faults } from "./faults";
import { Recruit } from "./Recruit";
import { Spreadsheet } from "./Spreadsheet";

/** Each command after its superior, with how far down the chain it is. */
function chain(doc: Doc, side: Side): { path: Path; depth: number }[] {
  const all = commandsOf(doc, side).map((path) => ({ path, over: superiorOf(doc, path) ?? [] }));
  const under = (superior: Path, depth: number): { path: Path; depth: number }[] =>
    all.flatMap(({ path, over }) =>
      samePath(over, superior) ? [{ path, depth }, ...under(path, depth + 1)] : [],
    );
  return under([], 0);
}

function PieceEntry({ path }: { path: Path }): JSX.Element {
  const { doc, manuscript } = useEditor();
  const cards = manuscript.mustered.value.get(keyOf(path))?.pieces ?? [];
  const [men, guns] = ["men", "guns"].map((key) => numberAt(doc, [...path, key]));
  const strength = cards.reduce((sum, card) => sum + card.full_strength, 0);
  const numbers = cards.flatMap(({ number }) => number ?? []);
  const turn = arrivalOf(doc, path);
  const leader = sortOf(path) === "leader";
  const notes = [
    leader && "leader",
    guns ? count(guns, "gun") : men && `${men.toLocaleString("en")} men`,
    !leader && strength && `strength ${strength}`,
    turn && `turn ${turn}`,
  ];
  return (
    <Entry
      path={path}
      mark={
        <b class="numeral">
          {leader ? <span class="swatch" /> : [...new Set([numbers[0], numbers.at(-1)])].join("–")}
        </b>
      }
      note={notes.filter(Boolean).join(" · ")}
      Leaf={PieceLeaf}
    />
  );
}

function Totals({ side }: { side: Side }): JSX.Element {
  const totals = useEditor().manuscript.proof.value?.totals[side] ?? [];
  return (
    <>
      {totals.map(({ label, value }) => (
        <span key={label}>
          <b>{value.toLocaleString("en")}</b> {label}
        </span>
      ))}
    </>
  );
}

function Army({ side }: { side: Side }): JSX.Element {
  const { doc } = useEditor();
  const [adding, setAdding] = useState<Path>();

  return (
    <section class={`army ${coat(doc, side)}`} aria-label={sideName(doc, side)}>
      <Entry path={["sides", side]} class="side" mark={<span class="swatch" />} Leaf={SideLeaf} />
      <p class="totals" role="status">
        <Totals side={side} />
      </p>

      {chain(doc, side).map(({ path, depth }) => (
        <div key={keyOf(path)} class="branch" style={{ marginLeft: `${Math.min(depth, 4) * 10}px` }}>
          <Entry
            path={path}
            class="formation"
            note={count(entries(doc, [...path, "units"]).length, "unit")}
            Leaf={CommandLeaf}
          />
          {piecesOf(doc, path).map((piece) => (
            <PieceEntry key={keyOf(piece)} path={piece} />
          ))}
          <button type="button" class="link adds" onClick={() => setAdding(path)}>
            Add a unit
          </button>
        </div>
      ))}
      <div class="actions" data-path={keyOf(["sides", side, "commands"])}>
        <button type="button" onClick={() => setAdding(["sides", side])}>
          Add a command
        </button>
      </div>
      <Faults path={["sides", side, "commands"]} own />
      {adding && <Recruit to={adding} onClose={() => setAdding(undefined)} />}
    </section>
  );
}

export function ArmiesTab(): JSX.Element {
  const { manuscript } = useEditor();
  const [importing, setImporting] = useState(false);
  return (
    <>
      <div class="actions">
        <button type="button" onClick={() => setImporting(true)}>
          Add from a spreadsheet…
        </button>
        <button type="button" onClick={() => manuscript.redraw(staff.deploy)}>
          Draw both up in line
        </button>
      </div>
      {SIDES.map((side) => (
        <Army key={side} side={side} />
      ))}
      {importing && <Spreadsheet onClose={() => setImporting(false)} />}
    </>
  );
}
