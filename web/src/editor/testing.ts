// From the editor to the lab, and back.

import { Failure } from "../api";
import { go } from "../common/address";
import { playTest } from "../lab/api";
import type { Subject, Trial } from "../lab/trials";
import { staff } from "./api";
import { put, titleOf } from "./doc";
import { draftOf, keepDraft, keepOriginal, originalOf, type Work } from "./drafts";
import type { Manuscript } from "./Manuscript";

/** The file that a draft began as, if it could be played. */
async function original(id: string): Promise<{ file: string; house?: string } | undefined> {
  const papers = originalOf(id);
  const proof = papers && (await staff.proof(papers));
  return proof && !proof.faults.length ? { file: proof.file, house: papers.house } : undefined;
}

const subjectOf = (draft: string, { doc, house }: Work, scenario: string): Subject => ({
  scenario,
  name: titleOf(doc),
  house,
  draft,
});

/** A draft as it now stands. One that began unplayable takes the first version to be tested as its original. */
export async function draftOnTest(id: string): Promise<Subject> {
  const draft = draftOf(id);
  if (!draft) throw new Failure("This draft has been deleted, or it was made in another browser.", 404);
  const { file } = await staff.proof({ doc: draft.doc, house: draft.house?.text });
  if (!(await original(id))) keepOriginal(id, draft);
  return subjectOf(id, draft, file);
}

/** Opens a draft with the rules that it has been tried under. */
export function adoptRules(id: string, { house, switched = {} }: Trial): void {
  const draft = draftOf(id);
  if (draft) {
    const doc = Object.entries(switched).reduce(
      (sofar, [rule, { on }]) => put(sofar, ["rules", rule, "on"], on),
      draft.doc,
    );
    keepDraft(id, { ...draft, doc, house, updated: Date.now() });
  }
  go(`/design/${id}`);
}

export async function compareDraft(manuscript: Manuscript, scenario: string): Promise<void> {
  const [before, house] = [await original(manuscript.id), manuscript.house.value?.text];
  if (!before)
    throw new Failure("There is no earlier version yet. Play-test this one, change it, then compare.", 400);
  // House rules that it began with are no part of the change.
  const rules = house === before.house ? { house, variant: { scenario } } : { variant: { scenario, house } };
  await playTest(subjectOf(manuscript.id, manuscript.history.now.value, scenario), {
    scenario: before.file,
    ...rules,
  });
}
