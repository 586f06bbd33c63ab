import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { failure } from "../api";
import { FileButton, Problem } from "../common/bits";
import type { HeadCount, ImportRequest } from "../wire";
import type { Heading } from "./heading";
import { fromFile } from "./importApi";
import { Reading } from "./Reading";

const KINDS = ".csv,.tsv,.txt,.md,.xlsx,.xlsm,.ods,text/*";
const EXAMPLE = `British
  Main Line: Lt Col Tarleton
    7th Royal Fusiliers (167) infantry, regular
    Royal Artillery (22 men, 2 x 3-pdr)`;

type Props = { onTake: (units: HeadCount[], heading: Heading) => void };

/** Takes an order of battle by drop, choice or paste, and shows how it reads before it is used. */
export function Import({ onTake }: Props): JSX.Element {
  const [given, setGiven] = useState<{ request: ImportRequest; nth: number }>();
  const [typed, setTyped] = useState("");
  const [fault, setFault] = useState<string>();
  const [hovered, setHovered] = useState(false);
  const give = (request: ImportRequest): void => {
    setFault(undefined);
    setGiven((last) => ({ request, nth: (last?.nth ?? 0) + 1 }));
  };
  const giveText = (text: string): void => {
    setTyped(text);
    if (text.trim()) give({ name: "Pasted text", text });
  };
  const giveFile = (file: File): void => {
    fromFile(file).then(give, (thrown) => setFault(failure(thrown).message));
  };
  const drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    setHovered(false);
    if (!file) return;
    event.preventDefault();
    giveFile(file);
  };
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovered(true);
  };
  const leave = (why?: string): void => {
    setGiven(undefined);
    setFault(why);
  };
  return (
    <section
      class={hovered ? "import hovered" : "import"}
      aria-label="Import an order of battle"
      onDragOver={hover}
      onDragLeave={() => setHovered(false)}
      onDrop={drop}
    >
      <Problem text={fault} />
      {given ? (
        <Reading key={given.nth} request={given.request} onTake={onTake} onLeave={leave} />
      ) : (
        <div class="import-drop">
          <h2>Drop an order of battle here</h2>
          <p class="faint">A spreadsheet (xlsx, ods, CSV or TSV), or a list with indents or bullets.</p>
          <FileButton accept={KINDS} onFile={giveFile}>
            Choose a file
          </FileButton>
          <label class="faint" for="import-typed">
            Or paste or type it
          </label>
          <textarea
            id="import-typed"
            rows={6}
            spellcheck={false}
            placeholder={EXAMPLE}
            value={typed}
            onInput={(event) => {
              const isWhole = typed === "" && event.inputType === "insertFromPaste";
              (isWhole ? giveText : setTyped)(event.currentTarget.value);
            }}
          />
          <button type="button" disabled={!typed.trim()} onClick={() => giveText(typed)}>
            Read it
          </button>
        </div>
      )}
    </section>
  );
}
