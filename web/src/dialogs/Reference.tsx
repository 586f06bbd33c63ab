import type { JSX } from "preact";
import { useBook } from "../common/Book";
import { Dialog } from "../common/Dialog";
import { RuleList } from "../common/RuleList";

export function Reference({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title={`The rules of ${useBook().setting.about.title}`} class="tall" onClose={onClose}>
      <RuleList />
    </Dialog>
  );
}
