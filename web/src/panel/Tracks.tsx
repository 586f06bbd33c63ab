import type { JSX } from "preact";
import { Cite } from "../common/Book";
import type { Colour, Track } from "../wire";

/** Past this, a row of pips is harder to read than a figure. */
const MOST_PIPS = 16;

type PipsProps = { label: string; value: number; limit: number; colour?: Colour | null };

export function Pips({ label, value, limit, colour }: PipsProps): JSX.Element | null {
  if (!limit) return null;
  const words = `${value} of ${limit}`;
  return (
    <span
      class={colour ? `pips dyed ${colour}` : "pips"}
      role="img"
      aria-label={`${label} ${words}`}
      title={words}
    >
      {limit > MOST_PIPS
        ? words
        : Array.from({ length: limit }, (_, nth) => <i key={nth} class={nth < value ? "" : "lost"} />)}
    </span>
  );
}

/** A unit's rows of pips, a line to each heading. */
export function Tracks({ tracks }: { tracks: Track[] }): JSX.Element | null {
  if (!tracks.length) return null;
  return (
    <dl class="tracks">
      {[...new Set(tracks.map(({ group }) => group))].map((group) => (
        <div key={group}>
          <dt>{group}</dt>
          <dd>
            {tracks
              .filter((track) => track.group === group)
              .map((track, nth) => (
                <Cite key={nth} rule={track.rule}>
                  <span aria-hidden="true">{track.label}</span>
                  <Pips {...track} />
                </Cite>
              ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
