import type { JSX } from "preact";
import { IconButton } from "../common/Icon";
import { count } from "../common/words";
import { kindWords } from "../map/ground";
import { KEY_TURN } from "../table/Pointers";
import { sideName } from "./armies";
import { remove, selectCommand, splitSide, turn } from "./deeds";
import { entries, textAt } from "./doc";
import { type Editor, type Tab, useEditor } from "./Editor";
import type { Tool } from "./Pen";
import { Scaling } from "./panel/Tracing";
import { hasSpareCorner, shapeOf } from "./shapes";
import { isPiece, members, nameOf, sortOf } from "./things";

type Deed = { label: string; act: () => void; disabled?: boolean; primary?: boolean };

type Wanted = { prompt: string; hint: string; deeds: Deed[] };

function drawing({ pen, doc }: Editor, tool: Tool): Wanted {
  const cancel = { label: "Cancel", act: () => pen.take(undefined) };
  const corners = pen.sketch.value.length;
  if (tool.draws === "picture") {
    return {
      prompt: "Drag the picture into place.",
      hint: "",
      deeds: [{ ...cancel, label: "Done", primary: true }],
    };
  }
  if (tool.draws === "scale") {
    const prompt = ["Mark two places on the picture.", "Mark the second place.", "How far apart are they?"][
      corners
    ];
    return { prompt: prompt ?? "", hint: "The ends of its scale bar will do.", deeds: [cancel] };
  }
  const what =
    tool.draws === "terrain"
      ? kindWords(tool.kind)
      : tool.draws === "zone"
        ? `zone of the ${sideName(doc, tool.side)}`
        : tool.draws;
  if (!pen.figure) {
    const hint = what === "building" ? "Or drag from corner to corner." : "";
    return { prompt: `Mark the place for the ${what}.`, hint, deeds: [cancel] };
  }
  const [way, each] = pen.figure === "area" ? ["round", "corner"] : ["along", "bend"];
  return {
    prompt: `Draw ${way} the ${what}.`,
    hint: corners
      ? `Mark the last ${each} again to finish.`
      : `Drag to draw it freehand, or mark each ${each} in turn.`,
    deeds: [
      { label: "Back", act: () => pen.back(), disabled: !corners },
      cancel,
      { label: "Finish", act: () => pen.finish(), disabled: !pen.canFinish, primary: true },
    ],
  };
}

function holding(editor: Editor): Wanted {
  const { doc, pen } = editor;
  const path = editor.only.value;
  const erase = { label: "Remove", act: () => remove(editor) };
  const moving = "Drag to move, or drag the knob to turn.";
  if (!path) return { prompt: count(editor.movers.value.length, "piece"), hint: moving, deeds: [erase] };
  const prompt = nameOf(doc, path);
  const shape = shapeOf(doc, path);
  if (shape && editor.corner.value !== undefined) {
    const deeds = [
      { label: "Add a corner", act: () => splitSide(editor) },
      { ...erase, label: "Remove the corner", disabled: !hasSpareCorner(shape) },
    ];
    return { prompt, hint: "Drag the corner, or move it with the arrow keys.", deeds };
  }
  if (isPiece(path)) {
    return { prompt, hint: moving, deeds: [{ label: "Whole command", act: () => selectCommand(editor) }] };
  }
  if (sortOf(path) === "side" || sortOf(path) === "command") {
    return { prompt, hint: "Drag any of its stands to move them all.", deeds: [] };
  }
  const kind = pen.last.value;
  const again = kind && kind === textAt(doc, [...path, "kind"]);
  return {
    prompt,
    hint: shape
      ? `Drag it or its corners.${shape.box ? "" : " Drag a + for a new corner."}`
      : "Drag it to move it.",
    deeds: [
      ...(again ? [{ label: "Draw another", act: () => pen.take({ draws: "terrain", kind }) }] : []),
      erase,
    ],
  };
}

/** What each page is for, and how to set about it. */
const TASKS: Partial<Record<Tab, [string, string]>> = {
  Battle: ["Settle the scale and the table.", "The map follows each change."],
  Ground: ["Draw the ground.", "Draw it, trace a map, or leave it to chance."],
  Armies: ["Deploy the armies.", "Drag a stand, or double-click it for its whole command."],
  Victory: ["Give them something to fight for.", "Place an objective on the map."],
};

function idle({ doc, tab, boxing }: Editor): Wanted {
  if (boxing.value) return { prompt: "Drag a box round the stands.", hint: "", deeds: [] };
  if (entries(doc, ["sides"]).some((side) => !members(doc, [side]).length)) {
    const muster = (): void => {
      tab.value = "Armies";
    };
    const deeds = tab.value === "Armies" ? [] : [{ label: "Go to Armies", act: muster }];
    return { prompt: "Muster both armies.", hint: "Add commands, or bring in a spreadsheet.", deeds };
  }
  const [prompt, hint] = TASKS[tab.value] ?? ["Choose anything on the map to change it.", ""];
  return { prompt, hint, deeds: [] };
}

/** What is in hand, and what can be done with it. */
export function Bar(): JSX.Element {
  const editor = useEditor();
  const tool = editor.pen.tool.value;
  const held = editor.selection.value.length > 0 && !editor.boxing.value;
  const { prompt, hint, deeds } = tool ? drawing(editor, tool) : held ? holding(editor) : idle(editor);
  return (
    <section class="bar" aria-label="In hand">
      <div class="wanted">
        <p class="prompt" role="status">
          {prompt}
        </p>
        <p class="hint">{hint}</p>
      </div>
      {tool?.draws === "scale" && editor.pen.sketch.value.length === 2 ? (
        <Scaling />
      ) : (
        <div class="buttons">
          {editor.movers.value.some(isPiece) && (
            <>
              <IconButton icon="left" label="Turn left" onClick={() => turn(editor, -KEY_TURN)} />
              <IconButton icon="right" label="Turn right" onClick={() => turn(editor, KEY_TURN)} />
            </>
          )}
          {deeds.map(({ label, act, disabled, primary }) => (
            <button
              key={label}
              type="button"
              class={primary ? "primary" : undefined}
              disabled={disabled}
              onClick={act}
            >
              {label}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}
