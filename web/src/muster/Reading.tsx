import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { failure } from "../api";
import { Problem } from "../common/bits";
import { count } from "../common/words";
import type { HeadCount, ImportRequest, Mends, OrderOfBattle } from "../wire";
import { Caveats } from "./Caveats";
import { Guesses } from "./Guesses";
import { type Heading, headingOf } from "./heading";
import { NO_MENDS, readOrder } from "./importApi";
import { Mender } from "./Mender";
import { figure, Roll } from "./Roll";
import { sumOf } from "./rows";

/** How long typing must pause before the file is read again, in milliseconds. */
const PAUSE = 200;

type Props = {
  onTake: (units: HeadCount[], heading: Heading) => void;
  request: ImportRequest;
  onLeave: (why?: string) => void;
};

/** How an order of battle reads, with the means to put it right. */
export function Reading({ request, onTake, onLeave }: Props): JSX.Element {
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
            onClick={() => onTake(units, headingOf(order))}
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
