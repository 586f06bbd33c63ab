import type { JSX } from "preact";
import { Link } from "../common/address";
import { useAnswer } from "../common/useAnswer";
import { lab } from "./api";

/** The play-tests that the server still has. */
export function Earlier(): JSX.Element | null {
  const studies = useAnswer(lab.studies, []).value ?? [];
  return studies.length ? (
    <section aria-label="Earlier play-tests">
      <h3>Earlier play-tests</h3>
      <ul class="games">
        {studies.map(({ id, title, comparing, headline, fault, done, games }) => (
          <li key={id}>
            <div>
              <b>{comparing ? `${title}, compared` : title}</b>
              <p class="faint">{headline ?? fault ?? `Running: ${done} of ${games} battles fought.`}</p>
            </div>
            <Link to={`/study/${id}`} class="button">
              Open
            </Link>
          </li>
        ))}
      </ul>
    </section>
  ) : null;
}
