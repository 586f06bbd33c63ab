// What is being play-tested. The server keeps only results, so the browser remembers what they were of.

import { signal } from "@preact/signals";
import { go } from "../common/address";
import { recall, remember } from "../common/memory";
import type { Switched } from "../pages/RuleChoices";
import type { HouseFile } from "../study/HousePicker";

export type Subject = {
  /** A built-in id, or a file's text. */
  scenario: string;
  name: string;
  house?: HouseFile;
  /** The editor's draft that it is. */
  draft?: string;
};

/** A subject with the rules that it was fought under. */
export type Trial = Subject & { switched?: Switched };

/** Scenarios are long, and share the browser's storage with the drafts. */
const REMEMBERED = 5;

/** What was last put up for testing. A draft is not held here, as it may be edited meanwhile. */
export const onTest = signal<Subject | undefined>(undefined);

/** Goes to where a play-test of it is set up. */
export function putOnTest(subject: Subject): void {
  if (!subject.draft) onTest.value = subject;
  const address = subject.draft ? `/lab/${subject.draft}` : "/lab";
  if (location.pathname !== address) go(address);
}

const trials = (): [string, Trial][] => recall("trials") ?? [];

export const noteTrial = (study: string, trial: Trial): void =>
  remember("trials", [[study, trial], ...trials()].slice(0, REMEMBERED));

export const trialOf = (study: string): Trial | undefined => trials().find(([id]) => id === study)?.[1];
