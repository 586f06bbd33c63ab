import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Terrain } from "../../map/Terrain";
import { useEditor } from "../Editor";
import { featuresOf } from "../shapes";
import { press } from "./keys";
import { labelsOf } from "./marks";
import { Pencil, Zones } from "./Pencil";
import { Pointers } from "./Pointers";
import { Stands } from "./Stands";
import { Underlay } from "./Underlay";

/** Engraving is slow, so it waits until a drag is let go. */
function Engraving(): JSX.Element {
  const { doc, camera, mustered } = useEditor();
  const sheet = camera.sheet.value;
  // The server's replies are new objects throughout, though the ground in them is the same.
  const gist = useMemo(() => JSON.stringify([doc.terrain, doc.labels]), [doc.terrain, doc.labels]);
  const ground = useMemo(
    () => ({ terrain: featuresOf(doc), labels: labelsOf(doc), objectives: [] }),
    [gist, sheet],
  );
  return <Terrain ground={ground} tokens={mustered.peek().map(({ token }) => token)} sheet={sheet} />;
}

/** The map that is being made. */
export function Board(): JSX.Element {
  const editor = useEditor();
  const { camera, pen } = editor;
  const element = useRef<HTMLElement>(null);
  const pointers = useMemo(() => new Pointers(editor), [editor]);
  const tool = pen.tool.value;

  useLayoutEffect(() => {
    const board = element.current;
    if (!board) return undefined;
    // The whole table stays in the window until the designer looks elsewhere.
    let whole = camera.style.peek();
    const fit = (): void => {
      camera.size.value = [board.clientWidth, board.clientHeight];
      if (camera.style.peek() !== whole || editor.preview.peek()) return;
      camera.showTable();
      whole = camera.style.peek();
    };
    fit();
    const observer = new ResizeObserver(fit);
    observer.observe(board);
    return () => observer.disconnect();
  }, [camera]);

  useEffect(() => {
    const listen = (event: KeyboardEvent): void => press(editor, pointers, event);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [editor, pointers]);

  // So that the keys which draw go to the map.
  useLayoutEffect(() => {
    if (tool) element.current?.focus({ preventScroll: true });
  }, [tool]);

  const marking = editor.boxing.value || (tool && tool.draws !== "picture");
  return (
    <section
      ref={element}
      class={`board ${marking ? "marking" : ""} ${tool?.draws === "picture" ? "sliding" : ""}`}
      aria-label="The table"
      tabindex={-1}
      onPointerDown={pointers.onPointerDown}
      onPointerMove={pointers.onPointerMove}
      onPointerUp={pointers.onPointerUp}
      onPointerCancel={pointers.onPointerCancel}
      onPointerLeave={pointers.onPointerLeave}
      onContextMenu={(event) => event.preventDefault()}
      onWheel={pointers.onWheel}
    >
      <div class="stage" style={camera.style}>
        <Underlay />
        <Engraving />
        <Zones />
        <Stands />
        <Pencil />
      </div>
    </section>
  );
}
