import type { JSX } from "preact";
import { SIDES } from "../../common/words";
import { sideName } from "../armies";
import { useEditor } from "../Editor";
import { ProseField } from "./fields";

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
        <ProseField path={["notes"]} label="Designer's notes" rows={4} />
        <ProseField path={["sources"]} label="Sources, one to a line" rows={3} lines />
      </section>
    </>
  );
}
