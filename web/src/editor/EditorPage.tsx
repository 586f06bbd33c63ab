import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { api } from "../api";
import { Link } from "../common/address";
import { RuleBook } from "../common/Book";
import { Problem } from "../common/bits";
import { useAnswer } from "../common/useAnswer";
import type { Handbook } from "../wire";
import { Bar } from "./Bar";
import { Board } from "./board/Board";
import { Notices, ScaleBar, Tools, Whereabouts } from "./board/Margins";
import { tableAt, textAt, titleOf } from "./doc";
import { anyUnsaved, draftOf } from "./drafts";
import { Editor, EditorContext } from "./Editor";
import { Manuscript } from "./Manuscript";
import { Masthead } from "./Masthead";
import { Panel } from "./panel/Panel";

/** A file that names no known rule set can still be mended. */
const NO_RULES = { about: { id: "", title: "The rules", credit: "", primer: [] }, rules: [] };

/** Coming back from a trial game finds the editor as it was left, with all its undo. */
let last: Editor | undefined;

function editorOf(id: string): Editor | undefined {
  const draft = draftOf(id);
  if (!draft) return undefined;
  if (last?.manuscript.id !== id) last = new Editor(new Manuscript(id, draft));
  return last;
}

// A box is read when it is left, so leaving the page must leave the box.
addEventListener("beforeunload", (event) => {
  const box = document.querySelector<HTMLElement>(".editor input:focus");
  box?.blur();
  if (anyUnsaved()) event.preventDefault();
});

function useRules({ doc, manuscript }: Editor): Pick<Handbook, "about" | "rules"> {
  const [ruleset, changes] = [textAt(doc, ["ruleset"]), tableAt(doc, ["rules"])];
  const house = manuscript.house.value?.text;
  const ask = (): Promise<Handbook> =>
    api
      .handbook(ruleset, { house: [changes, ...(house ? [house] : [])] })
      .catch(() => api.handbook(ruleset, {}));
  return useAnswer(ask, [ruleset, JSON.stringify(changes), house]).value ?? NO_RULES;
}

function Laid({ editor }: { editor: Editor }): JSX.Element {
  const { manuscript } = editor;
  useLayoutEffect(() => manuscript.follow(), [manuscript]);
  const rules = useRules(editor);
  const title = titleOf(editor.doc);
  useEffect(() => {
    document.title = `${title} · Linstock`;
  }, [title]);
  // The map's lettering keeps clear of the stands, so it waits to hear where they are.
  const heard = manuscript.proved.value || manuscript.unproved.value;
  return (
    <RuleBook setting={rules}>
      <EditorContext.Provider value={editor}>
        <div class={editor.tab.value === "File" ? "table editor writing" : "table editor"}>
          <Masthead />
          <Panel />
          <main class="field">
            <Tools />
            {heard && <Board />}
            <Whereabouts />
            <ScaleBar />
            <Notices />
          </main>
          <Bar />
        </div>
      </EditorContext.Provider>
    </RuleBook>
  );
}

export function EditorPage({ id }: { id: string }): JSX.Element {
  const editor = useMemo(() => editorOf(id), [id]);
  if (editor) return <Laid editor={editor} />;
  return (
    <main class="waiting-room">
      <h1>This draft cannot be opened</h1>
      <Problem text="It has been deleted, or it was made in another browser or at another address." />
      <Link to="/design">Back to the drafts</Link>
    </main>
  );
}
