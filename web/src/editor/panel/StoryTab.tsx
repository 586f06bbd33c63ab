import type { JSX } from "preact";
import { SIDES } from "../../common/words";
import { sideName } from "../armies";
import { get, put } from "../doc";
import { useEditor } from "../Editor";
import { ChoiceField, NumberField, ProseField } from "./fields";

const ORDER = ["first", "second"] as const;

/** How the real battle ended, for a play-test to be set beside. */
function Outcome(): JSX.Element {
  const { doc } = useEditor();
  const sides = SIDES.map((side) => ({ value: ORDER[side], label: sideName(doc, side) }));
  return (
    <>
      <ChoiceField
        path={["outcome", "winner"]}
        label="Who really won"
        usual="Not recorded"
        options={[...sides, { value: "neither", label: "Neither" }]}
        write={(now, winner) => put(now, winner ? ["outcome", "winner"] : ["outcome"], winner)}
      />
      {get(doc, ["outcome"]) !== undefined &&
        sides.map(({ value, label }) => (
          <NumberField key={value} path={["outcome", `${value}-lost`]} label={`The ${label} lost, %`} />
        ))}
    </>
  );
}

export function StoryTab(): JSX.Element {
  const { doc } = useEditor();
  return (
    <>
      <section>
        <h3>Briefings</h3>
        <ProseField path={["briefing"]} label="What both sides know" rows={7} />
        {SIDES.map((side) => (
          <ProseField
            key={side}
            path={["sides", side, "briefing"]}
            label={`For the ${sideName(doc, side)} alone`}
            rows={5}
          />
        ))}
      </section>
      <section>
        <h3>About the battle</h3>
        <ProseField path={["summary"]} label="In a sentence" rows={2} />
        <ProseField path={["history"]} label="What really happened" rows={5} />
        <Outcome />
        <ProseField path={["notes"]} label="Designer's notes" rows={4} />
        <ProseField path={["sources"]} label="Sources, one to a line" rows={3} lines />
      </section>
    </>
  );
}
