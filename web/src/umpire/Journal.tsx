import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count, lower } from "../common/words";
import { Grounds, Thrown, Workings } from "../panel/Working";
import type { JournalEntry, Marking, Telling } from "../wire";
import { useClerk } from "./Clerk";
import { Named } from "./Named";

function Told({ told: { event, only } }: { told: Telling }): JSX.Element {
  const { scenario } = useClerk();
  const sentence = (
    <>
      {only !== null && <em class="secret">{scenario.sides[only].name} only: </em>}
      <Named text={event.text} units={event.units} /> <Thrown event={event} />
    </>
  );
  if (event.kind === "turn") return <h3 class="new-turn">{event.text}</h3>;
  if (!event.working.length) {
    return (
      <p class={`told ${event.kind}`}>
        {sentence} <Grounds event={event} />
      </p>
    );
  }
  return (
    <details class={`told ${event.kind}`}>
      <summary>{sentence}</summary>
      <Workings lines={event.working} />
      <Grounds event={event} />
    </details>
  );
}

/** Markers of one kind, for all the units that take them or lose them. */
function Markers({ markers }: { markers: Marking[] }): JSX.Element {
  const cards = useClerk().tags.value;
  const deed = ({ placed, marker }: Marking): string => {
    const name = `“${lower(marker.label)}”${marker.colour ? ` (${marker.colour})` : ""}`;
    return placed ? `Put ${name} on` : `Take ${name} off`;
  };
  return (
    <>
      {[...new Set(markers.map(deed))].map((words) => {
        const units = markers.filter((one) => deed(one) === words).map(({ unit }) => unit);
        const names = units.map((unit) => cards.get(unit)?.card.name ?? "").join(", ");
        return (
          <p key={words} class="told marking">
            <Named text={`${words} ${names}`} units={units} />
          </p>
        );
      })}
    </>
  );
}

function Entry({ entry: { entry, parts, events, markers } }: { entry: JournalEntry }): JSX.Element {
  const clerk = useClerk();
  const mended = clerk.mending.value?.earlier;
  return (
    <li class={entry >= clerk.fresh.value ? "fresh" : ""}>
      {parts.map(({ kind, asked, said }, part) => (
        <button
          key={part}
          type="button"
          class={`said of-${kind}`}
          title={clerk.umpiring ? "Mend this" : undefined}
          disabled={!clerk.umpiring}
          aria-pressed={mended?.entry === entry && mended.part === part}
          onClick={() => clerk.mend({ entry, part })}
        >
          {asked && (
            <span class="asked">
              <Named text={asked} />{" "}
            </span>
          )}
          <span class="answer">
            <Named text={said} />
          </span>
        </button>
      ))}
      {events.map((told, nth) => (
        <Told key={nth} told={told} />
      ))}
      <Markers markers={markers} />
    </li>
  );
}

/** It heads the journal, until the game has pushed it out of sight. */
function Foreword(): JSX.Element {
  return (
    <li class="foreword">
      <h2>You are the umpire</h2>
      <p>
        Set out the figures. Linstock cannot see the table, so it asks below for what it needs to know. Answer
        with the buttons, or type: <code>4 fires 31 7 woods</code> has unit 4 fire at unit 31, at a range of
        7, in woods.
      </p>
      <p>
        Every entry is saved at once, and listed here. To put one right, press it. At closing time,{" "}
        <b>Verdict</b> says who has won.
      </p>
    </li>
  );
}

/** All that has been entered, each a click from being mended, and all that came of it. */
export function Journal(): JSX.Element {
  const clerk = useClerk();
  const { entries, earlier, seq } = clerk.desk.value;
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [seq, entries.at(-1)?.entry]);
  return (
    <section ref={scroller} class="journal" aria-label="Journal">
      <ol>
        {earlier === 0 && clerk.umpiring && <Foreword />}
        {earlier > 0 && (
          <li>
            <button type="button" class="link" onClick={() => clerk.showEarlier()}>
              Show more of the {count(earlier, "earlier entry", "earlier entries")}
            </button>
          </li>
        )}
        {entries.map((entry) => (
          <Entry key={entry.entry} entry={entry} />
        ))}
      </ol>
    </section>
  );
}
