import type { JSX } from "preact";
import { capital } from "../../common/words";
import { kindWords } from "../../map/ground";
import { Sheet } from "../../map/sheet";
import type { Ground } from "../../map/survey";
import { Terrain } from "../../map/Terrain";
import type { Feature, Terrain as Kind, Point } from "../../wire";
import { useEditor } from "../Editor";
import { KINDS } from "../kinds";
import { boxCorners } from "../shapes";

const SHEET = new Sheet({ width: 6, depth: 3.6 }, 0);
const MIDDLE: Point = [3, 1.8];
const COURSE = [-1, 1, 3, 5, 7].map(
  (x, nth): Point => [x, 1.8 + 0.25 * Math.cos((nth * Math.PI) / 2 + 1.57)],
);

function sample(kind: Kind): Feature[] {
  const { figure, width } = KINDS[kind];
  const feature = { kind, figure, width, name: null };
  if (figure === "line") return [{ ...feature, points: COURSE }];
  if (figure === "crossing") return [...sample("river"), { ...feature, points: [MIDDLE] }];
  return [
    {
      ...feature,
      points: boxCorners(MIDDLE, kind === "building" || kind === "hill" ? [3, 1.7] : [5, 2.8], 0),
    },
  ];
}

const SAMPLES = new Map(
  (Object.keys(KINDS) as Kind[]).map((kind): [Kind, Ground] => [
    kind,
    { terrain: sample(kind), labels: [], objectives: [] },
  ]),
);

/** The kinds of ground that the rules know, each engraved as the map will have it. */
export function Palette(): JSX.Element {
  const { pen, manuscript } = useEditor();
  const tool = pen.tool.value;
  const kinds = manuscript.proof.value?.kinds ?? [];
  return (
    <div class="palette">
      {[...SAMPLES].map(([kind, ground]) => {
        const held = tool?.draws === "terrain" && tool.kind === kind;
        return (
          kinds.includes(kind) && (
            <button
              key={kind}
              type="button"
              aria-pressed={held}
              onClick={() => pen.take(held ? undefined : { draws: "terrain", kind })}
            >
              <Terrain ground={ground} tokens={[]} sheet={SHEET} grain={0.65} />
              {capital(kindWords(kind))}
            </button>
          )
        );
      })}
      <button
        type="button"
        aria-pressed={tool?.draws === "label"}
        onClick={() => pen.take(tool?.draws === "label" ? undefined : { draws: "label" })}
      >
        <i aria-hidden="true">Abc</i>
        Label
      </button>
    </div>
  );
}
