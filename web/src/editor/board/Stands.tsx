import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Marks } from "../../map/marks";
import { Objectives } from "../../map/Objectives";
import { Figure, Markers } from "../../map/Stand";
import type { Sheet } from "../../map/sheet";
import { Names } from "../../table/Names";
import { halo } from "../../table/Pieces";
import type { Token } from "../../wire";
import { arrivalOf, coat, colourOf, sideName } from "../armies";
import { keyOf } from "../doc";
import { useEditor } from "../Editor";
import { objectivesOf } from "./marks";

type Props = { token: Token; lens: Sheet; look: string; class: string };

// Every proof brings new tokens, so a piece is drawn again only when its `look` or its pose differs.

function Stand({
  token,
  lens,
  look,
  label,
  plain,
  ...rest
}: Props & { label: string; plain: boolean }): JSX.Element {
  const angle = lens.angle(token.pose.facing);
  const drawn = useMemo(
    () => (
      <>
        <rect class="halo" {...halo(token, lens)} />
        <Figure token={token} scale={lens.scale} angle={angle} plain={plain} />
      </>
    ),
    [look, lens, angle],
  );
  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: an SVG group is not interactive.
    <g class={rest.class} transform={lens.place(token.pose)} role="img" aria-label={label}>
      {drawn}
    </g>
  );
}

function Badges({ token, lens, look, marks, ...rest }: Props & { marks: Marks | undefined }): JSX.Element {
  const angle = lens.angle(token.pose.facing);
  const drawn = useMemo(
    () => <Markers token={token} marks={marks} scale={lens.scale} angle={angle} />,
    [look, lens, angle, JSON.stringify(marks)],
  );
  return (
    <g class={rest.class} transform={lens.place(token.pose)}>
      {drawn}
    </g>
  );
}

/** Both armies, with late, hidden and faulty pieces marked as such, and the objectives. */
export function Stands(): JSX.Element {
  const editor = useEditor();
  const { doc } = editor.shown.value;
  const lens = editor.camera.lens.value;
  const mustered = editor.mustered.value;
  const marks = editor.marks.value;
  const looks = useMemo(
    () => mustered.map(({ token }) => JSON.stringify({ ...token, pose: null })),
    [mustered],
  );
  const selected = new Set(editor.movers.value.map(keyOf));
  const pieces = editor.pieces.value.map(({ path, token, faulty }, nth) => {
    const states = [
      selected.has(keyOf(path)) && "selected",
      faulty && "faulty",
      arrivalOf(doc, path) && "late",
    ];
    return {
      token,
      held: selected.has(keyOf(path)),
      look: looks[nth] ?? "",
      states: states.filter(Boolean).join(" "),
    };
  });
  const objectives = objectivesOf(doc);
  const army = (side: 0 | 1) => ({ name: sideName(doc, side), colour: colourOf(doc, side) });
  const dragging = editor.preview.value !== undefined;
  const spoken = ({ number, name, side, hidden, badges }: Token): string =>
    [
      `${number ?? ""} ${name}`.trim(),
      sideName(doc, side),
      hidden && "hidden",
      ...badges.map((one) => one.label),
    ]
      .filter(Boolean)
      .join(", ");
  const layer = (lifted: boolean): JSX.Element => {
    const own = pieces.filter(({ held }) => (held && dragging) === lifted);
    return (
      <>
        {own.map(({ token, look, states }) => (
          <Stand
            key={token.unit}
            class={`piece movable ${coat(doc, token.side)} ${states}`}
            label={spoken(token)}
            plain={!marks}
            {...{ token, lens, look }}
          />
        ))}
        {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: an SVG group takes no focus. */}
        <g aria-hidden="true">
          {marks &&
            own.map(({ token, look }) => (
              <Badges
                key={token.unit}
                class={`markers ${coat(doc, token.side)}`}
                marks={marks.get(token.unit)}
                {...{ token, lens, look }}
              />
            ))}
          {marks && !dragging && !lifted && (
            <Names tokens={own.map(({ token }) => token)} {...{ lens, marks, objectives }} />
          )}
        </g>
      </>
    );
  };
  // What is being dragged has a layer of its own, so that the rest are not painted again.
  const resting = useMemo(
    () => layer(false),
    [dragging || editor.pieces.value, mustered, marks, lens, editor.movers.value, editor.doc],
  );
  return (
    <>
      <svg class="pieces" aria-label="Stands and objectives">
        <Objectives
          scenario={{ objectives, sides: [army(0), army(1)] }}
          holders={objectives.map((one) => one.held_by)}
          lens={lens}
        />
        {resting}
      </svg>
      <svg class="plans" aria-hidden="true">
        {layer(true)}
      </svg>
    </>
  );
}
