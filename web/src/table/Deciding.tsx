import type { JSX } from "preact";
import { Said } from "../common/Book";
import { lower } from "../common/words";
import type { Hand } from "../game/Hand";
import { type Way, waysOf } from "../panel/answers";
import { QUESTION } from "../panel/Questions";
import { stand } from "../panel/Standing";
import type { Decision, StandingAnswer } from "../wire";
import { useTable } from "./context";
import { nextStand } from "./keys";
import { SideButtons } from "./SideButtons";
import { Button, Strip } from "./Strip";
import { Undo } from "./Undo";

/** What the hand can do next. */
function gesture(hand: Hand, deploying: boolean): string {
  const [mover] = hand.movers.value;
  const aims = hand.selected.value?.actions.some((choice) => choice.target !== null && !choice.refusal);
  if (mover === undefined) {
    if (deploying) return "Drag a unit. Double-click for its command, or Shift-drag a box round several.";
    return aims ? "Point at an enemy ringed in red for the odds." : "They are ringed in gold.";
  }
  if (!hand.tokens.value.has(mover)) return "Pick a place for it on the map.";
  return aims
    ? "Drag it, or point at an enemy ringed in red."
    : "Drag it, or pick a place. Its handle turns it.";
}

/** The two ways of not being asked a routine question again. */
function Habit({ decision: { routine, form }, way }: { decision: Decision; way: Way }): JSX.Element | null {
  const { game } = useTable();
  if (!routine || !form) return null;
  const link = (words: string, answer: StandingAnswer): JSX.Element => (
    <button type="button" class="link" onClick={() => stand(game, routine, answer, form)}>
      <Said text={words} />
    </button>
  );
  return (
    <>
      Stop asking: {link(`always ${lower(way.label)}`, { type: "values", values: way.values })}or{" "}
      {link("let my general decide", { type: "general" })}
    </>
  );
}

/** The bar while a decision is the player's, and he has nothing in hand. */
export function Deciding({ decision }: { decision: Decision }): JSX.Element {
  const table = useTable();
  const { hand, advice, game } = table;
  const picks = decision.kind !== "form" && !game.state.value.dice;
  const waiting = picks ? decision.units.length : 0;
  const aimed = hand.plan.value?.choice;
  const alone = hand.selection.value.length === 1 && hand.movers.value.length === 1 && hand.selected.value;
  const deploying = decision.kind === "deploy";
  const army =
    deploying ||
    (picks && !hand.selection.value.length && decision.units.filter((unit) => hand.mayMove(unit)).length > 1);
  const usual = decision.form && waysOf(decision.form)?.find((way) => way.usual);
  const hint = (waiting > 0 || deploying) && (
    <>
      {waiting > 0 && (
        <button type="button" class="link" onClick={() => nextStand(table, 1)}>
          {waiting} yet to act: next
        </button>
      )}{" "}
      <span class="gesture">{gesture(hand, deploying)}</span>
    </>
  );
  return (
    <Strip
      prompt={aimed && aimed.target !== null ? `Click to ${lower(aimed.label)}.` : decision.prompt}
      hint={hint || (usual && <Habit decision={decision} way={usual} />)}
    >
      <Undo />
      {alone && <Button act={() => hand.selectCommand(alone.command)}>Whole command</Button>}
      {army && !alone && <Button act={() => hand.selectAll()}>Whole army</Button>}
      {!game.state.value.dice && <Button act={() => advice.ask()}>Suggest</Button>}
      <SideButtons decision={decision} />
      {decision.form && (
        <button key={game.state.value.seq} type="submit" form={QUESTION} class="primary ending">
          <Said text={usual?.label ?? "Answer"} />
        </button>
      )}
    </Strip>
  );
}
