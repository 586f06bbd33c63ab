import type { JSX } from "preact";

/** A die's outline by its number of sides, 22 across and about the origin. */
const OUTLINES: Record<number, string> = {
  4: "M0-12L12 9H-12Z",
  8: "M0-11.5L11.5 0 0 11.5-11.5 0Z",
  10: "M0-11.5L11-1.5V3L0 11.5-11 3V-1.5Z",
  12: "M0-11.5L11.4-3.2 7 10.2H-7L-11.4-3.2Z",
  20: "M0-11.5L10.2-5.7V5.7L0 11.5-10.2 5.7V-5.7Z",
};
const CUBE = "M-6-9.5H6Q9.5-9.5 9.5-6V6Q9.5 9.5 6 9.5H-6Q-9.5 9.5-9.5 6V-6Q-9.5-9.5-6-9.5Z";

type Props = {
  face: number;
  sides: number;
  /** Left out for dice that are added up. */
  scored?: boolean;
};

const fate = (scored?: boolean): string => (scored === undefined ? "" : scored ? "succeeded" : "failed");

/** A die in the shape of its kind: solid if it succeeded, and hollow if it failed. */
export function DieFace({ face, sides, scored }: Props): JSX.Element {
  return (
    <g class={`die-face ${fate(scored)}`}>
      <path d={OUTLINES[sides] ?? CUBE} />
      <text y={4.2} font-size={face > 9 ? 11 : 12}>
        {face}
      </text>
    </g>
  );
}

/** The same, in a line of text. */
export function Die(props: Props): JSX.Element {
  return (
    <svg
      class="die"
      viewBox="-12 -12 24 24"
      role="img"
      aria-label={`D${props.sides}: ${props.face} ${fate(props.scored)}`.trim()}
    >
      <DieFace {...props} />
    </svg>
  );
}
