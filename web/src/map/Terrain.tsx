import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Point, Token } from "../wire";
import { Growth, Washes } from "./Cover";
import { Enclosures } from "./Enclosures";
import { path, step, sub, unit } from "./geometry";
import { Hills } from "./Hills";
import type { Inscription } from "./lettering";
import type { Sheet } from "./sheet";
import { type Ground, survey } from "./survey";
import { Crossings, Roads, Waters, Works } from "./Ways";

function Words({ inscription }: { inscription: Inscription }): JSX.Element {
  const id = useId();
  const { text, line, size, kind } = inscription;
  // Text is cut off where its path ends, and its length is only an estimate.
  const first: Point = line[0] ?? [0, 0];
  const last = line.at(-1) ?? first;
  const way = unit(sub(last, first));
  const roomy = [step(first, way, -4 * size), ...line, step(last, way, 4 * size)];
  // Browsers hint and clamp tiny type, so it is set twenty times too large and scaled down.
  return (
    <g transform="scale(.05)">
      <path id={id} d={path(roomy.map(([x, y]) => [x * 20, y * 20]))} fill="none" />
      <text class={`lettering on-${kind}`} font-size={size * 20} dy={size * 5}>
        <textPath href={`#${id}`} startOffset="50%">
          {text}
        </textPath>
      </text>
    </g>
  );
}

/** The ground, engraved. It is drawn once for a scenario and a way up; `grain` coarsens a thumbnail. */
export function Terrain(props: {
  ground: Ground;
  tokens: Token[];
  sheet: Sheet;
  grain?: number;
}): JSX.Element {
  const { ground, tokens, sheet, grain = 1 } = props;
  return useMemo(() => {
    const surveyed = survey(ground, tokens, sheet, grain);
    const page = { width: sheet.width, height: sheet.height };
    return (
      <svg
        class={surveyed.wooded ? "terrain wooded" : "terrain"}
        {...page}
        viewBox={`0 0 ${sheet.width} ${sheet.height}`}
        aria-hidden="true"
      >
        <rect class="paper" {...page} />
        <rect fill="url(#grain)" {...page} />
        <Hills survey={surveyed} />
        <Washes survey={surveyed} />
        <Waters survey={surveyed} />
        <Roads survey={surveyed} />
        <Crossings survey={surveyed} />
        <Works survey={surveyed} />
        <Enclosures survey={surveyed} />
        <Growth survey={surveyed} />
        <rect fill="url(#foxing)" {...page} />
        {surveyed.inscriptions.map((inscription, nth) => (
          <Words key={nth} inscription={inscription} />
        ))}
      </svg>
    );
  }, [ground, sheet, grain]);
}
