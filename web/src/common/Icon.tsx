import type { JSX } from "preact";

const STROKES = {
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  frame: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M8 10h4",
  table: "M3 4h14v12H3zM3 12l4-3 4 3 6-4",
  turn: "M3 10h9v7H3zM8 4.5h3a5 5 0 0 1 5 5V11M10 2L7.5 4.5 10 7",
  ruler: "M2 14L14 2l4 4L6 18zM6 10l2 2M9 7l2 2M12 4l2 2",
  box: "M3 6V3h3M9 3h2M14 3h3v3M17 9v2M17 14v3h-3M11 17H9M6 17H3v-3M3 11V9",
  pen: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
  ping: "M10 10h.01M10 6.5a3.5 3.5 0 1 0 .01 0M10 2.5a7.5 7.5 0 1 0 .01 0",
  menu: "M3 5h14M3 10h14M3 15h14",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  back: "M13 4l-6 6 6 6",
  on: "M7 4l6 6-6 6",
  up: "M4 13l6-6 6 6",
  down: "M4 7l6 6 6-6",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  left: "M4 4v5h5M4 9a6.5 6.5 0 1 1 2 6",
  right: "M16 4v5h-5M16 9a6.5 6.5 0 1 0-2 6",
};

type Props = {
  icon: keyof typeof STROKES;
  label: string;
  onClick: () => void;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
};

export function IconButton({ icon, label, onClick, pressed, disabled, ...rest }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`icon ${rest.class ?? ""}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={STROKES[icon]} />
      </svg>
    </button>
  );
}
