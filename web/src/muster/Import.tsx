import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { failure } from "../api";
import { FileButton, Problem } from "../common/bits";
import { count } from "../common/words";
import type { HeadCount, ImportRequest, Mends, OrderOfBattle } from "../wire";
import { Caveats } from "./Caveats";
import { Guesses } from "./Guesses";
import { fromFile, NO_MENDS, readOrder } from "./importApi";
import { Mender } from "./Mender";
import { figure, Roll } from "./Roll";
import { sumOf } from "./rows";

const KINDS = ".csv,.tsv,.txt,.md,.xlsx,.xlsm,.ods,text/*";
/** How long typing must pause before the file is read again, in milliseconds. */
const PAUSE = 200;
const EXAMPLE = `British
  Main Line: Lt Col Tarleton
    7th Royal Fusiliers (167) infantry, regular
    Royal Artillery (22 men, 2 x 3-pdr)`;

type Props = { onTake: (units: HeadCount[]) => void };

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

type ReadingProps = Props & { request: ImportRequest; onLeave: (why?: string) => void };

function Reading({ request, onTake, onLeave }: ReadingProps): JSX.Element {
  const [mends, setMends] = useState(NO_MENDS);
  const [read, setRead] = useState<{ order: OrderOfBattle; under: Mends }>();
  const [fault, setFault] = useState<string>();
  const [mending, setMending] = useState<number>();
  useEffect(() => {
    let wanted = true;
    const ask = async (): Promise<void> => {
      try {
        const order = await readOrder(request, mends);
        if (!wanted) return;
        setRead({ order, under: mends });
        setFault(undefined);
      } catch (thrown) {
        if (wanted) (read ? setFault : onLeave)(failure(thrown).message);
      }
    };
    const timer = setTimeout(ask, read ? PAUSE : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [mends]);
  if (!read) return <p role="status">Reading {request.name}…</p>;

  const { order } = read;
  const units = order.units.map(({ unit }) => unit);
  const sum = sumOf(units);
  const mend = (line: number, text: string | undefined): void => {
    const others = mends.lines.filter((mended) => mended.line !== line);
    setMends({ ...mends, lines: text === undefined ? others : [...others, { line, text }] });
  };
  const mender = (line: number): JSX.Element => (
    <Mender
      key={line}
      order={order}
      line={line}
      mended={mends.lines.find((mended) => mended.line === line)?.text}
      onMend={(text) => mend(line, text)}
      onDone={() => setMending(undefined)}
    />
  );
  return (
    <>
      <header class="import-head">
        <div>
          <h2>{request.name}</h2>
          <p role="status">
            {count(sum.commands, "command")}, {figure(sum.units)} {sum.units === 1 ? "unit" : "units"},{" "}
            {figure(sum.men)} men, {count(sum.guns, "gun")}
          </p>
        </div>
        <div class="actions">
          <button type="button" onClick={() => onLeave()}>
            Start again
          </button>
          <button
            type="button"
            class="primary"
            disabled={units.length === 0 || read.under !== mends}
            onClick={() => onTake(units)}
          >
            Take these units
          </button>
        </div>
      </header>
      <Problem text={fault} />
      <div class="import-body">
        <div class="import-aside">
          <Caveats order={order} onLine={setMending} />
          <Guesses order={order} mends={mends} onChange={setMends} />
        </div>
        <Roll order={order} mends={mends} mending={mending} mender={mender} onLine={setMending} />
      </div>
    </>
  );
}
