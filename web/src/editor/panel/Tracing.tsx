import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../../api";
import { FileButton } from "../../common/bits";
import { amount } from "../../common/measure";
import { Typed } from "../../common/Typed";
import { between } from "../../map/geometry";
import { tableOf } from "../doc";
import { freshId, keepPicture } from "../drafts";
import { type Editor, tape, useEditor } from "../Editor";
import { fitted, type Picture, scaled } from "../picture";
import { readNumber } from "../typing";

const YARDS = { yards: 1, metres: 1.0936, miles: 1760, kilometres: 1093.6 };

async function aspectOf(file: File): Promise<number> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    return image.naturalHeight / image.naturalWidth || 1;
  } catch {
    throw new Failure(`${file.name} cannot be shown. Choose a JPEG, PNG, WebP or SVG picture.`, 400);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

async function layUnder(editor: Editor, image: File): Promise<void> {
  const { manuscript } = editor;
  const [file, aspect] = [freshId(), await aspectOf(image)];
  await keepPicture(manuscript.id, file, image).catch(() => {
    throw new Failure("The browser's storage has no room for this picture. Try a smaller one.", 400);
  });
  const picture = fitted({ file, aspect, at: [0, 0], width: 1, turn: 0, strength: 0.6 }, tableOf(editor.doc));
  manuscript.change({ picture });
}

/** Asks how far apart the two marked places are. */
export function Scaling(): JSX.Element {
  const { pen, manuscript } = useEditor();
  const yards = manuscript.proof.value?.scenario?.measure.yards_per_inch;
  const measures = [
    ...Object.entries(yards ? YARDS : {}).map(([name, each]) => ({ name, inches: each / (yards ?? 1) })),
    { name: `${tape().name} of table`, inches: 1 / tape().perInch },
  ];
  const [typed, setTyped] = useState("");
  const [nth, setNth] = useState(0);
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const many = readNumber(typed);
  const inches = typeof many === "number" ? many * (measures[nth]?.inches ?? 1) : 0;
  const scale = (event: Event): void => {
    event.preventDefault();
    const [from, to] = pen.sketch.value;
    const { picture } = manuscript.history.now.value;
    if (!picture || !from || !to) return;
    manuscript.change({ picture: scaled(picture, [from, to], inches, between(from, to, 0.5)) });
    pen.take({ draws: "picture" });
  };
  return (
    <form class="buttons scaling" onSubmit={scale}>
      <input
        ref={box}
        type="text"
        inputMode="decimal"
        aria-label="The distance between them"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <select
        aria-label="Its measure"
        value={nth}
        onChange={({ currentTarget }) => setNth(currentTarget.selectedIndex)}
      >
        {measures.map(({ name }, value) => (
          <option key={name} value={value}>
            {name}
          </option>
        ))}
      </select>
      <button type="submit" class="primary" disabled={inches <= 0}>
        Scale it
      </button>
      <button type="button" onClick={() => pen.take(undefined)}>
        Cancel
      </button>
    </form>
  );
}

function Placing({ picture }: { picture: Picture }): JSX.Element {
  const { pen, manuscript, doc } = useEditor();
  const set = (to: Partial<Picture>, run?: string): void =>
    manuscript.change({ picture: { ...picture, ...to } }, run);
  const number = (label: string, value: number, take: (typed: number) => void): JSX.Element => (
    <label class="field-row">
      <span>{label}</span>
      <Typed
        type="text"
        class="figure"
        value={value}
        commit={(box) => {
          const typed = readNumber(box.value);
          if (typeof typed === "number") take(typed);
        }}
      />
    </label>
  );
  const tool = (draws: "scale" | "picture", label: string): JSX.Element => {
    const held = pen.tool.value?.draws === draws;
    return (
      <button type="button" aria-pressed={held} onClick={() => pen.take(held ? undefined : { draws })}>
        {label}
      </button>
    );
  };
  const unit = tape();
  return (
    <>
      <div class="actions">
        {tool("scale", "Scale by two points")}
        {tool("picture", "Move it")}
        <button type="button" onClick={() => set(fitted(picture, tableOf(doc)))}>
          Fit the table
        </button>
      </div>
      {number(
        `Its width, ${unit.name}`,
        amount(picture.width, unit),
        (to) => to > 0 && set({ width: to / unit.perInch }),
      )}
      {number("Turned, degrees", picture.turn, (turn) => set({ turn }))}
      <label class="field-row">
        <span>Strength</span>
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={picture.strength}
          onInput={({ currentTarget }) => set({ strength: currentTarget.valueAsNumber }, "strength")}
        />
      </label>
    </>
  );
}

export function Tracing(): JSX.Element {
  const editor = useEditor();
  const { manuscript } = editor;
  const { picture } = manuscript.history.now.value;
  const remove = (): void => {
    editor.pen.take(undefined);
    manuscript.change({ picture: undefined });
  };
  return (
    <>
      <p class="faint">
        It lies under the table while you draw. It stays with this draft, and is no part of the file.
      </p>
      {picture && <Placing picture={picture} />}
      <div class="actions">
        <FileButton accept="image/*" onFile={(file) => manuscript.attempt(() => layUnder(editor, file))}>
          {picture ? "Choose another" : "Choose a picture"}
        </FileButton>
        {picture && (
          <button type="button" class="removes" onClick={remove}>
            Remove the picture
          </button>
        )}
      </div>
    </>
  );
}
