import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { go, Link } from "../common/address";
import { IconButton } from "../common/Icon";
import { begin } from "../game/seats";
import { PackDialog } from "../pack/PackDialog";
import { openedScenario } from "../pages/opened";
import { undo } from "./board/keys";
import { titleOf } from "./doc";
import { useEditor } from "./Editor";
import { download } from "./files";
import { toTheLab, withFinished } from "./finished";
import { compareDraft } from "./testing";

export function Masthead(): JSX.Element {
  const editor = useEditor();
  const { doc, manuscript, pen } = editor;
  const { history } = manuscript;
  const [open, setOpen] = useState(false);
  const [printing, setPrinting] = useState<string>();
  const house = manuscript.house.value;

  const using =
    (use: (file: string) => unknown, tableless = false) =>
    (): Promise<void> =>
      withFinished(editor, use, tableless);
  const play = using((scenario) => begin({ scenario, players: ["human", "regular"], house: house?.text }));
  const carry =
    (page: string) =>
    (text: string): void => {
      openedScenario.value = { text, house };
      go(page);
    };
  const compare = using((file) => compareDraft(manuscript, file));
  const item = (label: string, act: () => void): JSX.Element => (
    <button
      type="button"
      onClick={() => {
        setOpen(false);
        act();
      }}
    >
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
        {item("Download", () => download(manuscript))}
        {item("Print the pack", using(setPrinting))}
        {item("Play-test", () => toTheLab(editor))}
        {item("Compare with the original", compare)}
        {item("Umpire it", using(carry("/umpire"), true))}
        {item("Set up a game", using(carry("/set-up")))}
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
