import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Link } from "../common/address";
import { draftOf } from "../editor/drafts";
import { adoptRules } from "../editor/testing";
import { PackDialog } from "../pack/PackDialog";
import { ask } from "./Terms";
import { putOnTest, type Trial } from "./trials";

/** What a designer does once he has read a report. */
export function Onward({ trial }: { trial: Trial }): JSX.Element {
  const { switched = {}, ...subject } = trial;
  const { scenario, house, draft: id } = subject;
  const [printing, setPrinting] = useState(false);
  const draft = id ? draftOf(id) : undefined;
  const changed = Object.keys(switched).length > 0 || (house && house.text !== draft?.house?.text);
  const weigh = (): void => {
    ask({ question: "rules" });
    putOnTest(subject);
  };
  return (
    <section class="onward actions" aria-label="What next">
      {id && draft && changed && (
        <button type="button" class="primary" onClick={() => adoptRules(id, trial)}>
          Keep these rules for this battle
        </button>
      )}
      {draft && (
        <Link to={`/design/${id}`} class="button">
          Back to the editor
        </Link>
      )}
      <button type="button" onClick={weigh}>
        {changed ? "Try another rule" : "Try a house rule"}
      </button>
      <button type="button" onClick={() => setPrinting(true)}>
        {changed ? "Print the pack, with these rules" : "Print the pack"}
      </button>
      {printing && (
        <PackDialog
          scenario={scenario}
          house={[...(house ? [house.text] : []), switched]}
          onClose={() => setPrinting(false)}
        />
      )}
    </section>
  );
}
