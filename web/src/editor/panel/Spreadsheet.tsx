import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../../common/bits";
import { Dialog } from "../../common/Dialog";
import { useErrand } from "../../common/useErrand";
import { SIDES } from "../../common/words";
import { Import } from "../../muster/Import";
import type { HeadCount, Side } from "../../wire";
import { staff } from "../api";
import { sideName } from "../armies";
import { useEditor } from "../Editor";
import { Select } from "./fields";

/** Adds the troops of an order of battle. */
export function Spreadsheet({ onClose }: { onClose: () => void }): JSX.Element {
  const { doc, manuscript } = useEditor();
  const [side, setSide] = useState<Side>();
  const { run, busy, problem } = useErrand();
  const take = (units: HeadCount[]): void => {
    run(() => manuscript.rewrite((now) => staff.enlist(now, units, side)).then(onClose));
  };
  return (
    <Dialog title="Troops from a spreadsheet" class="wide enlisting" onClose={onClose}>
      <Select
        label="They join"
        options={[
          { value: undefined, label: "The sides that the list names" },
          ...SIDES.map((value) => ({ value, label: sideName(doc, value) })),
        ]}
        value={side}
        set={(to) => setSide(to as Side | undefined)}
      />
      {busy && <p role="status">Mustering…</p>}
      <Problem text={problem} />
      <Import onTake={take} />
    </Dialog>
  );
}
