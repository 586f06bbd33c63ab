import type { JSX } from "preact";
import { Grounds, Thrown, Workings } from "../panel/Working";
import type { Dispatch } from "../wire";

/** What has been settled and rolled. An event with dice opens to its working. */
export function Story({ events }: { events: Dispatch[] }): JSX.Element | null {
  if (!events.length) return null;
  return (
    <ul class="told">
      {events.map((event, nth) => (
        <li key={nth} class="dispatch">
          {event.text} <Thrown event={event} /> <Grounds event={event} />
          {event.working.length > 0 && (
            <details>
              <summary class="link">why?</summary>
              <Workings lines={event.working} />
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}
