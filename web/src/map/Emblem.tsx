import type { JSX } from "preact";
import type { Symbol as Arm } from "../wire";
import { fine } from "./geometry";

const steps = (count: number): number[] => Array.from({ length: count }, (_, nth) => nth);

/** A gun from above, in a unit square, muzzle up. */
const GUN =
  "M-.07-.5h.14l.03.62h-.06v.38h-.08v-.38h-.06zM-.4-.07h.8v.1h-.8zM-.46-.26h.12v.48h-.12zM.34-.26h.12v.48h-.12z";
const LIMBER = "M-.04-.5h.08v.5h-.08zM-.26-.5h.12v.36h-.12zM.14-.5h.12v.36h-.12zM-.3 0h.6v.26h-.6z";
const WAGON =
  "M-.24-.4h.48v.8h-.48zM-.42-.38h.1v.3h-.1zM.32-.38h.1v.3h-.1zM-.42.08h.1v.3h-.1zM.32.08h.1v.3h-.1z";

/** A rammer crossed with a handspike. */
const TOOLS = "M-.42-.34l.08-.08.76.76-.08.08zM.34-.42l.08.08-.76.76-.08-.08zM-.5-.34l.16-.16.2.2-.16.16z";

type Props = {
  arm: Arm;
  width: number;
  depth: number;
  /** It is one of a unit's several small stands, and not a whole unit. */
  ranked: boolean;
};

/** The arm of service, as old battle plans show it, in a box whose top left corner is the origin. */
export function Emblem({ arm, width, depth, ranked }: Props): JSX.Element {
  const [w, d] = [fine(width), fine(depth)];
  const block = `M0 0H${w}V${d}H0Z`;
  const wedge = `M0 ${d}V0H${w}Z`;
  const files = Math.max(Math.min(Math.round(w / d), 4), 2);
  const companies = steps(files - 1).map((nth) => `M${fine(((nth + 1) * w) / files)} 0V${d}`);
  const ranks = [1, 2, 3].map((nth) => `M0 ${fine((nth * d) / 4)}H${w}`);
  const scattered = steps(Math.max(Math.min(Math.round(w / Math.max(d * 0.62, 5)), 7), 2));
  const pitch = w / (scattered.length + 0.4);
  const radius = Math.max(Math.min(d * 0.19, pitch * 0.34), 1.1);
  const spot = (nth: number): [number, number] => [pitch * (nth + 0.7), d * (nth % 2 ? 0.66 : 0.34)];
  const glyph = (
    shape: string,
    down = 0.5,
    size = Math.min(w, d) * 0.86,
    turn = 0,
    ink = "coated",
  ): JSX.Element => (
    <path
      class={ink}
      d={shape}
      transform={`translate(${w / 2} ${d * down}) rotate(${turn}) scale(${size})`}
    />
  );

  if (ranked && arm.startsWith("infantry"))
    return <path class="coated" d={`M0 0H${w}V${fine(d * 0.7)}H0Z`} />;
  switch (arm) {
    case "prone-infantry": {
      const men = steps(Math.max(Math.round((2 * w) / d), 2));
      const apart = w / men.length;
      const lying = men.map(
        (nth) => `M${fine((nth + 0.27) * apart)} ${d * 0.14}h${apart * 0.46}V${d * 0.86}h${-apart * 0.46}z`,
      );
      return <path class="coated" d={lying.join("")} />;
    }
    case "infantry":
    case "infantry-column":
    case "cavalry":
    case "cavalry-column":
      return (
        <>
          <path class="coated" d={arm.startsWith("cavalry") ? wedge : block} />
          {arm !== "cavalry" && (
            <path class="intervals" d={(arm === "infantry" ? companies : ranks).join("")} />
          )}
        </>
      );
    case "skirmishers":
      return (
        <>
          {scattered.map((nth) => (
            <circle key={nth} class="coated" cx={spot(nth)[0]} cy={spot(nth)[1]} r={radius} />
          ))}
        </>
      );
    case "cavalry-skirmishers": {
      const r = radius * 1.3;
      const riders = scattered.map(spot).map(([x, y]) => `M${x - r} ${y + r}v${-2 * r}h${2 * r}z`);
      return <path class="coated" d={riders.join("")} />;
    }
    case "guns":
      return glyph(GUN, 0.5, Math.min(w * (ranked ? 1.02 : 0.86), d * 0.86));
    case "abandoned-guns":
      return glyph(GUN, 0.5, undefined, 25, "forsaken");
    case "gunners":
      return glyph(TOOLS);
    case "limbered-guns":
      return (
        <>
          {glyph(LIMBER, 0.3, Math.min(w, d / 2))}
          {glyph(GUN, 0.68, Math.min(w, d * 0.58), 180)}
        </>
      );
    default:
      return glyph(WAGON);
  }
}
