import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Swatch } from "../common/bits";
import { count } from "../common/words";
import { chapters, chapterTitle } from "../game/history";
import { useTable } from "../table/context";
import type { Dispatch } from "../wire";
import { digest, episodes, type Item } from "./digest";
import { Grounds, Sentence, Thrown, Workings } from "./Working";

/** How many sides' turns or cards are listed at first, and with each request for more. */
const PAGE = 4;

type DiscloseProps = { open: boolean; set: (open: boolean) => void; children: string };

function Disclose({ open, set, children }: DiscloseProps): JSX.Element {
  return (
    <button type="button" class="link" aria-expanded={open} onClick={() => set(!open)}>
      {open ? "hide" : children}
    </button>
  );
}

/** An event and its dice. Opened, it gives every modifier and die with its rule. */
export function Entry({ event, beat }: { event: Dispatch; beat?: number }): JSX.Element {
  const { playback } = useTable();
  const [open, setOpen] = useState(false);
  return useMemo(
    () => (
      <li class={`dispatch ${event.kind}`}>
        <p>
          <Sentence event={event} /> {!open && <Thrown event={event} />}
          <span class="asides">
            <Grounds event={event} />
            {event.working.length > 0 && (
              <Disclose open={open} set={setOpen}>
                why?
              </Disclose>
            )}
            {beat !== undefined && event.trail && (
              <button type="button" class="link" onClick={() => playback.play(beat, beat + 1)}>
                watch
              </button>
            )}
          </span>
        </p>
        {open && <Workings lines={event.working} />}
      </li>
    ),
    [event, beat, open],
  );
}

const keyOf = (item: Item | undefined): string => `${item?.beat} ${item?.nth}`;

/** One event, or a run of routine ones on one line. */
function Run({ items }: { items: Item[] }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const [first, ...more] = items;
  if (!first) return null;
  if (!more.length) return <Entry event={first.event} beat={first.beat} />;
  return (
    <li class={`dispatch ${first.event.kind}`}>
      <p>
        <Sentence event={first.event} />, and {count(more.length, "other")} likewise{" "}
        <Disclose open={open} set={setOpen}>
          list them
        </Disclose>
      </p>
      {open && (
        <ul class="folded">
          {items.map((item) => (
            <Entry key={keyOf(item)} event={item.event} beat={item.beat} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** The story so far, latest first. It begins with the player's orders. */
export function Dispatches(): JSX.Element {
  const { game, playback, hand } = useTable();
  const [shown, setShown] = useState(PAGE);
  const all = game.position.value.beats;
  const beats = all.slice(0, playback.cursor.value ?? all.length);
  const { cards } = game.state.value.view;
  const name = (unit: number): string => hand.cards.peek().get(unit)?.name ?? "";
  const turns = chapters(beats)
    .map((turn) => ({ turn, runs: digest(episodes(all, turn.from, turn.to, cards), name) }))
    .filter(({ runs }) => runs.length)
    .reverse();
  const briefing = !game.spectator && game.scenario.sides[game.side.value].briefing;
  return (
    <section class="dispatches" aria-label="Dispatches">
      <h3>Dispatches</h3>
      {turns.slice(0, shown).map(({ turn, runs }) => (
        <div key={turn.from}>
          <h4>
            {turn.clock.side !== null && <Swatch scenario={game.scenario} side={turn.clock.side} />}
            {chapterTitle(turn, game.scenario, cards)}
          </h4>
          <ul class="told">
            {runs.map((items) => (
              <Run key={keyOf(items.at(-1))} items={items} />
            ))}
          </ul>
        </div>
      ))}
      {turns.length > shown ? (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Earlier turns
        </button>
      ) : (
        <>
          <h4>{game.spectator ? "The battle" : "Your orders"}</h4>
          <p class="brief">{briefing || game.scenario.summary}</p>
        </>
      )}
    </section>
  );
}
