import type { JSX } from "preact";
import { length } from "../../common/measure";
import { SIDES } from "../../common/words";
import { distance, path as line, placed } from "../../map/geometry";
import { SelectionBox, Tag } from "../../table/Plans";
import { coat } from "../armies";
import { entries, keyOf, type Path, pointAt, textAt } from "../doc";
import { tape, useEditor } from "../Editor";
import { shapeOf } from "../shapes";
import { isPiece, sortOf } from "../things";
import { gripsOf, knobOf } from "./reach";

/** The outline of anything but a stand. */
function Outline({ path, ...rest }: { path: Path; class: string }): JSX.Element | null {
  const { shown, camera } = useEditor();
  const { doc } = shown.value;
  const lens = camera.lens.value;
  const shape = shapeOf(doc, path);
  if (shape) {
    const d = line(shape.points.map(lens.draw), shape.closed);
    return <path class={`${rest.class} ${shape.closed ? "" : "open"}`} d={d} />;
  }
  const at = pointAt(doc, [...path, "at"]);
  if (!at) return null;
  const y = Math.max(lens.scale * 0.9, 15);
  const x = sortOf(path) === "label" ? textAt(doc, [...path, "text"]).length * 0.28 * lens.scale + 8 : y;
  const box = { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: y };
  return <rect class={rest.class} {...box} transform={placed(lens.draw(at))} />;
}

function Grips(): JSX.Element {
  const editor = useEditor();
  const lens = editor.camera.lens.value;
  const knob = knobOf(editor);
  return (
    <>
      {gripsOf(editor).map(({ sort, nth, at }) => {
        if (sort === "knob") return null;
        const held = sort === "corner" && nth === editor.corner.value;
        return (
          <g key={sort + nth} class={`grip ${sort} ${held ? "held" : ""}`} transform={placed(lens.draw(at))}>
            <circle r={held ? 6.5 : 5} />
            {sort === "side" && <path d="M-2.5 0h5M0-2.5v5" />}
          </g>
        );
      })}
      {knob && (
        <g class="handle">
          <path d={line([knob.foot, knob.at].map(lens.draw))} />
          <g transform={placed(lens.draw(knob.at), knob.facing)}>
            <title>Drag to turn</title>
            <circle r={9} />
            <path d="M-5.2 1.8Q0-4.6 5.2 1.8M-5.6-1.8l.4 3.6 3.4-.8M5.6-1.8l-.4 3.6-3.4-.8" />
          </g>
        </g>
      )}
    </>
  );
}

/** What is being drawn, as far as the pointer. */
function Sketch(): JSX.Element | null {
  const { pen, pointer, camera } = useEditor();
  const tool = pen.tool.value;
  if (!tool || tool.draws === "picture") return null;
  const lens = camera.lens.value;
  const sketch = pen.sketch.value;
  const reaching = pen.figure || (tool.draws === "scale" && sketch.length < 2);
  const [last, next] = [sketch.at(-1), pointer.value];
  const points = reaching && next ? [...sketch, next] : sketch;
  const closed = pen.figure !== "line" && tool.draws !== "scale";
  const [x, y] = lens.draw(next ?? [0, 0]);
  return (
    <>
      <path class={closed ? "chosen" : "chosen open"} d={line(points.map(lens.draw), closed)} />
      {[...sketch.slice(0, 1), ...sketch.slice(1).slice(-1)].map((at, nth) => (
        <g key={nth} class="grip" transform={placed(lens.draw(at))}>
          <circle r={5} />
        </g>
      ))}
      {next && <path class="cross" d={`M${x - 8} ${y}h16M${x} ${y - 8}v16`} />}
      {reaching && last && next && distance(last, next) > 0.5 && (
        <Tag at={[x, y - 26]} text={length(distance(last, next), tape())} />
      )}
    </>
  );
}

/** Where each side may deploy, shown with the armies. */
export function Zones(): JSX.Element {
  const { tab, doc } = useEditor();
  return (
    <svg class="zones" aria-hidden="true">
      {tab.value === "Armies" &&
        SIDES.map((side) => (
          <Outline
            key={side}
            path={["sides", side, "deployment"]}
            class={`zone deployment ${coat(doc, side)}`}
          />
        ))}
    </svg>
  );
}

/** All that is pencilled over the map: faults, the selection with its grips, and the sketch. */
export function Pencil(): JSX.Element {
  const editor = useEditor();
  const { doc, camera, box } = editor;
  const lens = camera.lens.value;
  const faulty = ["terrain", "labels", "objectives"]
    .flatMap((list) => entries(doc, [list]))
    .filter((path) => editor.faulty.value.has(keyOf(path)));
  return (
    <svg class="plans" aria-hidden="true">
      {faulty.map((path) => (
        <Outline key={keyOf(path)} path={path} class="amiss" />
      ))}
      {editor.movers.value.map(
        (path) => !isPiece(path) && <Outline key={keyOf(path)} path={path} class="chosen" />,
      )}
      <Grips />
      <Sketch />
      {box.value && <SelectionBox corners={box.value.map(lens.draw)} />}
    </svg>
  );
}
