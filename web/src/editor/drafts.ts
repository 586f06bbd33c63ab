// Drafts are kept in this browser: each as it changes in local storage, and its picture in IndexedDB.

import { go } from "../common/address";
import { recall, remember } from "../common/memory";
import type { HouseFile } from "../study/HousePicker";
import type { Doc } from "../wire";
import { isTable } from "./doc";
import type { Picture } from "./picture";

/** All that undo brings back. */
export type Work = {
  doc: Doc;
  picture?: Picture;
  house?: HouseFile;
  /** What was assumed in mustering, until it is dismissed. */
  assumed?: string[];
};

export type Draft = Work & {
  /** In milliseconds since 1970. */
  updated: number;
  /** Text of the file that could not yet be read. */
  typing?: string;
};

const PREFIX = "linstock.draft.";

export const storageKey = (id: string): string => PREFIX + id;

/** Drafts that storage has refused. They last as long as the page does. */
const unsaved = new Map<string, Draft>();

export const anyUnsaved = (): boolean => unsaved.size > 0;

export const freshId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/** False if the browser refuses it. */
export function keepDraft(id: string, draft: Draft): boolean {
  try {
    localStorage.setItem(storageKey(id), JSON.stringify(draft));
    unsaved.delete(id);
    return true;
  } catch {
    unsaved.set(id, draft);
    return false;
  }
}

export const isSaved = (id: string): boolean => !unsaved.has(id);

export function draftOf(id: string): Draft | undefined {
  const draft = unsaved.get(id) ?? recall<Draft>(`draft.${id}`);
  return isTable(draft?.doc) ? draft : undefined;
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/** The latest first. */
export function allDrafts(): (Draft & { id: string })[] {
  return [...new Set([...storedIds(), ...unsaved.keys()])]
    .flatMap((id) => {
      const draft = draftOf(id);
      return draft ? [{ ...draft, id }] : [];
    })
    .sort((a, b) => b.updated - a.updated);
}

/** What later versions of a draft are compared with. */
export const keepOriginal = (id: string, { doc, house }: Work): void =>
  remember(`original.${id}`, { doc, house: house?.text });

export const originalOf = (id: string): { doc: Doc; house?: string } | undefined => recall(`original.${id}`);

/** Opens the editor on a new draft, or on one that is still just the same. */
export function design(start: Omit<Draft, "updated">): void {
  const gist = ({ doc, house, picture, typing }: Omit<Draft, "updated">): string =>
    JSON.stringify([doc, house, picture, typing]);
  const id = allDrafts().find((draft) => gist(draft) === gist(start))?.id ?? freshId();
  keepDraft(id, { ...start, updated: Date.now() });
  if (!originalOf(id)) keepOriginal(id, start);
  go(`/design/${id}`);
}

export function discardDraft(id: string): void {
  unsaved.delete(id);
  for (const kept of ["draft", "original"]) remember(`${kept}.${id}`, undefined);
  // A picture that cannot be reached takes up no room that could be freed.
  pictures("readwrite", (store) => store.delete(IDBKeyRange.bound([id], [id, []]))).catch(() => undefined);
}

function pictures<Result>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("linstock");
    opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("pictures", mode);
      const request = ask(transaction.objectStore("pictures"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** One that is replaced stays until its draft is deleted, so that undo can bring it back. */
export const keepPicture = (id: string, file: string, image: Blob): Promise<unknown> =>
  pictures("readwrite", (store) => store.put(image, [id, file]));

export const keptPicture = (id: string, file: string): Promise<Blob | undefined> =>
  pictures("readonly", (store) => store.get([id, file]));
