import type { JSX } from "preact";
import { Link } from "../common/address";
import { Problem } from "../common/bits";
import { Frame } from "../common/Frame";
import { useShelves } from "../common/shelves";
import { useAnswer } from "../common/useAnswer";

import { draftOnTest } from "../editor/testing";
import { Terms } from "./Terms";
import { onTest } from "./trials";

/** Where a play-test is set up: of one of the editor's drafts, or of whatever was last chosen. */
export function LabPage({ draft }: { draft: string | undefined }): JSX.Element {
  const shelves = useShelves();
  const drafted = useAnswer(async () => (draft ? draftOnTest(draft) : undefined), []);
  const first = shelves.value?.[0]?.battles[0];
  const subject = draft
    ? drafted.value
    : (onTest.value ?? (first && { scenario: first.id, name: first.scenario.title }));
  return (
    <Frame title="Play-test" class="set-up lab" ways={draft && <Link to={`/design/${draft}`}>Editor</Link>}>
      {subject ? (
        <Terms key={subject.scenario} subject={subject} />
      ) : (
        <Problem text={(drafted.error ?? shelves.error)?.message} />
      )}
    </Frame>
  );
}
