import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Link } from "../common/address";
import { Problem } from "../common/bits";
import { Frame } from "../common/Frame";
import { useAnswer } from "../common/useAnswer";
import type { StudyCard } from "../wire";
import { lab } from "./api";
import { Battles } from "./Battles";
import { Onward } from "./Onward";
import { trialOf } from "./trials";

/** In milliseconds. */
const GLANCE = 300;

const isRunning = ({ headline, fault }: StudyCard): boolean => !headline && !fault;

function Running({ card: { id, title, done, games, comparing } }: { card: StudyCard }): JSX.Element {
  const [stopping, setStopping] = useState(false);
  const stop = (): void => {
    setStopping(true);
    lab.stop(id).catch(() => setStopping(false));
  };
  return (
    <section class="running">
      <h2>{title}</h2>
      <progress aria-label="Battles fought" value={done} max={games} />
      <p>{`${done} of ${games} battles fought${comparing ? ", with the change and without it" : ""}.`}</p>
      <button type="button" disabled={stopping} onClick={stop}>
        Stop, and see the results so far
      </button>
      <p class="faint">It goes on if you leave this page.</p>
    </section>
  );
}

/** The report's own file, in a frame that is as tall as it is. */
function Report({ id }: { id: string }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const [height, setHeight] = useState(600);
  const fit = (): void => {
    const body = frame.current?.contentDocument?.body;
    if (!body) return;
    // Here a battle opens with a click.
    for (const commands of body.querySelectorAll(".replays")) commands.remove();
    new ResizeObserver(() => setHeight(Math.ceil(body.getBoundingClientRect().height))).observe(body);
  };
  return (
    <iframe
      ref={frame}
      title="Report"
      src={lab.address(id, "report")}
      sandbox="allow-same-origin"
      height={height}
      onLoad={fit}
    />
  );
}

/** One study: its progress, and then its report and its battles. */
export function StudyPage({ id }: { id: string }): JSX.Element {
  const { value: card, error } = useAnswer(
    () => lab.card(id),
    [id],
    (card) => isRunning(card) && GLANCE,
  );
  const trial = trialOf(id);
  return (
    <Frame title="Play-test" class="findings" ways={<Link to="/lab">Play-tests</Link>}>
      <Problem text={error?.message ?? card?.fault ?? undefined} />
      {card && isRunning(card) && <Running card={card} />}
      {card?.headline && (
        <>
          {trial && <Onward trial={trial} />}
          <Report id={id} />
          <aside>
            <div class="actions">
              <a class="button" href={lab.address(id, "report")} download={`${card.title} report.html`}>
                Save the report
              </a>
              <a class="button" href={lab.address(id, "csv")} download={`${card.title} battles.csv`}>
                Save for a spreadsheet
              </a>
            </div>
            {card.done > 0 && <Battles card={card} />}
          </aside>
        </>
      )}
    </Frame>
  );
}
