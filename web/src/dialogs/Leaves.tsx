import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Prose, Swatch } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { Provenance } from "../pages/Provenance";
import { type Leaf, useTable } from "../table/context";
import { Primer } from "./Primer";
import { Reference } from "./Reference";
import { Report } from "./Report";
import { Roster } from "./Roster";
import { Settings } from "./Settings";

export type LeafProps = { onClose: () => void };

function Briefing({ onClose }: LeafProps): JSX.Element {
  const { game } = useTable();
  const { scenario } = game;
  const side = game.side.value;
  return (
    <Dialog title={scenario.title} onClose={onClose}>
      <div class="reading">
        <Prose text={scenario.briefing} />
        {!game.spectator && (
          <>
            <h3>
              <Swatch scenario={scenario} side={side} />
              Orders for the {scenario.sides[side].name}
            </h3>
            <Prose text={scenario.sides[side].briefing} />
          </>
        )}
      </div>
      <Provenance setting={game.setting} />
    </Dialog>
  );
}

const LEAVES: Record<Leaf, (props: LeafProps) => JSX.Element> = {
  briefing: Briefing,
  primer: Primer,
  report: Report,
  roster: Roster,
  rules: Reference,
  settings: Settings,
};

/** The dialog that is open. The report opens by itself, once the end has been played out. */
export function Leaves(): JSX.Element | null {
  const table = useTable();
  const told = table.playback.view.value === table.game.state.value.view;
  // A battle that is opened to be watched begins at its beginning.
  const [replay] = useState(table.game.watched && table.game.state.peek().result !== null);
  // An ending that was missed is played back first, and that begins only once the table is laid.
  const [laid, setLaid] = useState(false);
  useEffect(() => setLaid(true), []);
  const over =
    laid && !table.playback.catchingUp.value && told && !replay && table.game.state.value.result !== null;
  useEffect(() => {
    if (over) table.open("report");
  }, [over]);
  const leaf = table.leaf.value;
  const Open = leaf && LEAVES[leaf];
  return Open && <Open onClose={() => table.open(null)} />;
}
