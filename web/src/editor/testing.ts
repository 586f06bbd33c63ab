// From the editor to the lab.

import { Failure } from "../api";
import { playTest } from "../lab/api";
import { staff } from "./api";
import { keepOriginal, originalOf } from "./drafts";
import type { Manuscript } from "./Manuscript";

/** The file that a draft began as, if it could be played. */
async function original({ id }: Manuscript): Promise<{ file: string; house?: string } | undefined> {
  const papers = originalOf(id);
  const proof = papers && (await staff.proof(papers));
  return proof && !proof.faults.length ? { file: proof.file, house: papers.house } : undefined;
}

/** A draft that began unplayable takes the first version to be tested as its original. */
export async function testDraft(manuscript: Manuscript, scenario: string): Promise<void> {
  const work = { doc: manuscript.doc.value, house: manuscript.house.value };
  if (!(await original(manuscript))) keepOriginal(manuscript.id, work);
  await playTest({ scenario, house: work.house?.text });
}

export async function compareDraft(manuscript: Manuscript, scenario: string): Promise<void> {
  const [before, house] = [await original(manuscript), manuscript.house.value?.text];
  if (!before)
    throw new Failure("There is no earlier version yet. Play-test this one, change it, then compare.", 400);
  // House rules that it began with are no part of the change.
  const rules = house === before.house ? { house, variant: { scenario } } : { variant: { scenario, house } };
  await playTest({ scenario: before.file, ...rules });
}
