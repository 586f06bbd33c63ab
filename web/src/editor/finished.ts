import { Failure } from "../api";
import { go } from "../common/address";
import { count } from "../common/words";
import type { Editor } from "./Editor";

/** Uses the finished file; or if it has faults, goes to the first. A bare roster is sound with no table. */
export function withFinished(
  editor: Editor,
  use: (file: string) => unknown,
  tableless = false,
): Promise<void> {
  return editor.manuscript.attempt(async () => {
    const { file, faults } = await editor.manuscript.settled();
    const [first] = faults;
    if (first && !(tableless && editor.doc.table === undefined)) {
      editor.lead(first.path);
      throw new Failure(`It has ${count(faults.length, "fault")} to mend first.`, 400);
    }
    await use(file);
  });
}

export const toTheLab = (editor: Editor): Promise<void> =>
  withFinished(editor, () => go(`/lab/${editor.manuscript.id}`));
