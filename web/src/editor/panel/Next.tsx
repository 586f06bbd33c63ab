import type { JSX } from "preact";
import { type Tab, useEditor } from "../Editor";
import { toTheLab } from "../finished";

/** The pages that every scenario needs, in the order that it is made. */
const AFTER: Partial<Record<Tab, Tab>> = { Battle: "Ground", Ground: "Armies", Armies: "Victory" };

/** Leads from each page to the next, and from the last to the play-test. */
export function Next(): JSX.Element {
  const editor = useEditor();
  const next = AFTER[editor.tab.value];
  const goOn = (): void => {
    editor.pen.take(undefined);
    editor.select([]);
    if (next) editor.tab.value = next;
    else void toTheLab(editor);
  };
  return (
    <button type="button" class="next" onClick={goOn}>
      Next: {next ?? "Play-test"}
    </button>
  );
}
