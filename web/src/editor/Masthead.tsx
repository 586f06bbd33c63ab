import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, Failure } from "../api";
import { go, Link } from "../common/address";
import { IconButton } from "../common/Icon";
import { count } from "../common/words";
import { begin, sitDown } from "../game/seats";
import { PackDialog } from "../pack/PackDialog";
import { openedScenario } from "../pages/opened";
import { undo } from "./board/keys";
import { titleOf } from "./doc";
import { useEditor } from "./Editor";
import { download } from "./files";
import { compareDraft, testDraft } from "./testing";

export function Masthead(): JSX.Element {
  const editor = useEditor();
  const { doc, manuscript, pen } = editor;
  const { history } = manuscript;
  const [open, setOpen] = useState(false);
  const [printing, setPrinting] = useState<string>();
  const house = manuscript.house.value;

  /** Uses the finished file; or if it has faults, goes to the first. A bare roster is sound with no table. */
  const using =
    (use: (file: string) => unknown, tableless = false) =>
    (): Promise<void> =>
      manuscript.attempt(async () => {
        setOpen(false);
        const { file, faults } = await manuscript.settled();
        const [first] = faults;
        if (first && !(tableless && doc.table === undefined)) {
          editor.lead(first.path);
          throw new Failure(`It has ${count(faults.length, "fault")} to mend first.`, 400);
        }
        await use(file);
      });
  const play = using((scenario) => begin({ scenario, players: ["human", "regular"], house: house?.text }));
  const umpire = using(
    async (scenario) => sitDown(await api.umpire({ scenario, house: house?.text, typed_dice: true })),
    true,
  );
  const setUp = using((text) => {
    openedScenario.value = { text, house };
    go("/set-up");
  });
  const test = using((file) => testDraft(manuscript, file));
  const compare = using((file) => compareDraft(manuscript, file));
  const item = (label: string, act: () => void): JSX.Element => (
    <button type="button" onClick={act}>
      {label}
    </button>
  );
  return (
    <header class="masthead">
      <h1>{titleOf(doc)}</h1>
      <span class={manuscript.saved.value ? "kept" : "kept not"}>
        {manuscript.saved.value ? "Saved" : "Not saved"}
      </span>
      <span class="steps-back">
        <IconButton
          icon="undo"
          label="Undo"
          disabled={!history.canUndo.value && !pen.sketch.value.length}
          onClick={() => undo(editor)}
        />
        <IconButton
          icon="redo"
          label="Redo"
          disabled={!history.canRedo.value}
          onClick={() => history.redo()}
        />
      </span>
      <nav class={open ? "open" : ""} aria-label="Scenario">
        <Link to="/design">Drafts</Link>
        {item("Download", () => download(manuscript).then(() => setOpen(false)))}
        {item("Print the pack", using(setPrinting))}
        {item("Play-test", test)}
        {item("Compare with the original", compare)}
        {item("Umpire it", umpire)}
        {item("Set up a game", setUp)}
      </nav>
      <button type="button" class="play" title="Lead the first side against the computer" onClick={play}>
        Play it
      </button>
      <IconButton icon="menu" label="Menu" class="menu" pressed={open} onClick={() => setOpen(!open)} />
      {printing && (
        <PackDialog scenario={printing} house={house?.text} onClose={() => setPrinting(undefined)} />
      )}
    </header>
  );
}
