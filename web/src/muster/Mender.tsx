import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { OrderOfBattle } from "../wire";

type Props = {
  order: OrderOfBattle;
  line: number;
  /** What the user has made of it so far. */
  mended: string | undefined;
  /** With no text, puts the file's own back. */
  onMend: (text: string | undefined) => void;
  onDone: () => void;
};

/** One line of the file, open for typing. */
export function Mender({ order, line, mended, onMend, onDone }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const done = (): void => {
    const table = field.current?.closest("table");
    onDone();
    // The line's button is made anew as the rows close up.
    requestAnimationFrame(() => table?.querySelector<HTMLElement>(`[data-line="${line}"]`)?.focus());
  };
  const columns = order.columns.map(({ heading, holds, letter }) => {
    return heading || (holds === "nothing" ? letter : holds);
  });
  return (
    <div class="import-mend">
      <span class="faint">{columns.length > 0 ? columns.join(" | ") : "Name (men, guns) type, quality"}</span>
      <textarea
        ref={field}
        rows={2}
        spellcheck={false}
        aria-label={`Line ${line}`}
        value={mended ?? order.lines.find((own) => own.line === line)?.text}
        onInput={(event) => onMend(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== "Escape") return;
          // Escape must not also close a dialog round the import.
          event.preventDefault();
          event.stopPropagation();
          done();
        }}
      />
      <div class="actions">
        <button type="button" onClick={done}>
          Done
        </button>
        <button type="button" class="quiet" onClick={() => onMend("")}>
          Strike out
        </button>
        {mended !== undefined && (
          <button type="button" class="quiet" onClick={() => onMend(undefined)}>
            Put back
          </button>
        )}
      </div>
    </div>
  );
}
