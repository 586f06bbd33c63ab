import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Link } from "../common/address";
import { Confirm } from "../common/Dialog";
import { useShelves } from "../common/shelves";
import { count } from "../common/words";
import { entries, titleOf } from "./doc";
import { allDrafts, discardDraft } from "./drafts";
import { members, sortOf } from "./things";

export function DraftList(): JSX.Element | null {
  const shelves = useShelves().value;
  const [drafts, setDrafts] = useState(allDrafts);
  const [doomed, setDoomed] = useState<(typeof drafts)[number]>();
  const discard = (): void => {
    if (doomed) discardDraft(doomed.id);
    setDoomed(undefined);
    setDrafts(allDrafts());
  };
  if (!drafts.length) return null;
  return (
    <section aria-label="Drafts">
      <h2>
        Drafts <span class="span">kept in this browser</span>
      </h2>
      <ul class="games">
        {drafts.map((draft) => {
          const { id, doc, updated } = draft;
          const units = members(doc, entries(doc, ["sides"])).filter((path) => sortOf(path) === "unit");
          const facts = [
            shelves?.find(({ about }) => about.id === doc.ruleset)?.about.title,
            count(units.length, "unit"),
            new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
          ];
          return (
            <li key={id}>
              <div>
                <b>{titleOf(doc)}</b>
                <p class="faint">{facts.filter(Boolean).join(" · ")}</p>
              </div>
              <Link to={`/design/${id}`} class="button primary">
                Go on with it
              </Link>
              <button type="button" onClick={() => setDoomed(draft)}>
                Delete
              </button>
            </li>
          );
        })}
      </ul>
      {doomed && (
        <Confirm
          title={`Delete ${titleOf(doomed.doc)}?`}
          text="The draft and its picture cannot be brought back. Games begun from it are kept."
          yes="Delete it"
          no="Keep it"
          onYes={discard}
          onNo={() => setDoomed(undefined)}
        />
      )}
    </section>
  );
}
