import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { failure } from "../../api";
import { FileButton, Problem } from "../../common/bits";
import { Latest } from "../../game/Latest";
import type { Doc } from "../../wire";
import { staff } from "../api";
import { useEditor } from "../Editor";
import { download, textOf } from "../files";

function showLine(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * line) / lines.length - box.clientHeight / 2;
  box.scrollLeft = 0;
}

/** The file as text. Whatever can be read takes effect as it is typed; what cannot is kept until it can. */
export function FileTab(): JSX.Element {
  const editor = useEditor();
  const { manuscript, sought } = editor;
  const box = useRef<HTMLTextAreaElement>(null);
  /** The designer's own wording stays for as long as the scenario is the one that it gave. */
  const [own, setOwn] = useState<{ text: string; doc: Doc }>();
  const [problem, setProblem] = useState<string>();
  const typing = manuscript.typing.value;
  const reader = useMemo(() => {
    const read = async (text: string): Promise<void> => {
      const doc = await staff.read(`${text}\n`);
      if (text !== manuscript.typing.value) return;
      batch(() => {
        if (JSON.stringify(doc) !== JSON.stringify(editor.doc)) editor.edit(doc, "file");
        setOwn({ text, doc: editor.doc });
        setProblem(undefined);
        manuscript.typing.value = undefined;
      });
    };
    return new Latest(read, (thrown) => setProblem(failure(thrown).message));
  }, [editor]);
  useEffect(() => (typing === undefined ? reader.drop() : reader.ask(typing)), [typing]);

  const seeking = sought.value;
  useLayoutEffect(() => {
    if (!seeking || !("line" in seeking) || !box.current) return;
    // The line is one of the file as Linstock writes it.
    if (own) setOwn(undefined);
    else {
      showLine(box.current, seeking.line);
      sought.value = undefined;
    }
  }, [seeking, own]);

  const type = (text: string | undefined): void => {
    manuscript.typing.value = text;
  };
  const open = (file: File): Promise<void> =>
    manuscript.attempt(async () => {
      manuscript.history.endRun();
      type(await textOf(file));
    });
  return (
    <div class="file">
      <textarea
        ref={box}
        aria-label="The scenario file"
        spellcheck={false}
        autocapitalize="off"
        wrap="off"
        value={typing ?? (own && own.doc === editor.doc ? own.text : (manuscript.proof.value?.file ?? ""))}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      {typing !== undefined && <Problem text={problem} />}
      <div class="actions">
        {typing !== undefined && problem && (
          <button type="button" onClick={() => type(undefined)}>
            Go back to the last that could be read
          </button>
        )}
        <button type="button" onClick={() => download(manuscript)}>
          Download
        </button>
        <FileButton accept=".toml" onFile={open}>
          Replace it with a file
        </FileButton>
        <span class="faint">Comments are not kept.</span>
      </div>
    </div>
  );
}
