import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { reorder } from "../armies";
import { copy } from "../deeds";
import { get, keyOf, type Path, samePath } from "../doc";
import { useEditor } from "../Editor";
import { mayCopy, nameOf, removed, sortOf } from "../things";

type Props = {
  path: Path;
  /** Before its name. */
  mark?: ComponentChildren;
  /** After its name. */
  note?: string;
  class?: string;
  /** What opens under it while it alone is selected. */
  Leaf: (props: { path: Path }) => JSX.Element;
};

/** A line of a list, which selects its thing on the map and opens to show its keys. */
export function Entry({ path, mark, note, Leaf, ...rest }: Props): JSX.Element {
  const editor = useEditor();
  const element = useRef<HTMLDivElement>(null);
  const open = samePath(editor.only.value ?? [], path);
  useLayoutEffect(() => {
    const [line, list] = [element.current, element.current?.closest(".scroll")];
    if (!open || !line || !list) return;
    const tall = line.offsetHeight > list.clientHeight - 80;
    line.scrollIntoView({ block: tall ? "start" : "nearest" });
  }, [open]);
  return (
    <div ref={element} class={`item ${rest.class ?? ""}`} data-path={keyOf(path)}>
      <button
        type="button"
        class={editor.isSelected(path) ? "item-line held" : "item-line"}
        aria-expanded={open}
        onClick={() => (open ? editor.select([]) : editor.show(path))}
      >
        {mark}
        <span class="item-name">{nameOf(editor.doc, path)}</span>
        {editor.faulty.value.has(keyOf(path)) && <span class="chip at-fault">at fault</span>}
        {note && <span class="faint">{note}</span>}
      </button>
      {open && (
        <div class="leaf">
          <Leaf key={keyOf(path)} path={path} />
        </div>
      )}
    </div>
  );
}

/** `order` gives the words for moving it earlier and later in its list. */
export function Disposal({
  path,
  order,
  children,
}: {
  path: Path;
  order?: [string, string];
  children?: ComponentChildren;
}): JSX.Element {
  const editor = useEditor();
  const remove = (): void => {
    editor.edit(removed(editor.doc, [path]));
    editor.select([]);
  };
  return (
    <div class="actions">
      {children}
      {mayCopy(path) && (
        <button type="button" onClick={() => copy(editor)}>
          Copy
        </button>
      )}
      {order &&
        ([-1, 1] as const).map((by, nth) => (
          <button
            key={by}
            type="button"
            disabled={get(editor.doc, [...path.slice(0, -1), Number(path.at(-1)) + by]) === undefined}
            onClick={() => editor.make(reorder(editor.doc, path, by))}
          >
            {order[nth]}
          </button>
        ))}
      <button type="button" class="removes" onClick={remove}>
        {sortOf(path) === "command" ? "Remove it and its units" : "Remove"}
      </button>
    </div>
  );
}
