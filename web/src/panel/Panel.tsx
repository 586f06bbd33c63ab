import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../common/Icon";
import { Company } from "../friends/Company";
import { useTable } from "../table/context";
import { Counsel } from "./Counsel";
import { Deck } from "./Deck";
import { Dispatches } from "./Dispatches";
import { Tallies, Victory } from "./Fortunes";
import { Mend } from "./Mend";
import { OwnDice } from "./OwnDice";
import { Question } from "./Questions";
import { Selected } from "./Selected";
import { StandingAnswers } from "./Standing";
import { Tray } from "./Tray";

/** Whatever has been put to the player. */
function Business(): JSX.Element {
  const { game, hand, advice, playback } = useTable();
  const { dice, seq, seat, version } = game.state.value;
  const decision = hand.decision.value;
  const mend = hand.overriding.value && hand.glass.inspection.value?.mend;
  const unit = hand.selection.value[0];
  const asked = `${seat} ${seq}`;
  return (
    <>
      {advice.steps.value && <Counsel steps={advice.steps.value} />}
      {mend && unit !== undefined && <Mend key={`${unit} ${version}`} unit={unit} form={mend} />}
      {dice && playback.live.value && <OwnDice key={asked} request={dice} />}
      {decision?.form && <Question key={asked} form={decision.form} routine={decision.routine} />}
    </>
  );
}

/** Beside the map on a wide screen, and a drawer under it on a phone. */
export function Panel(): JSX.Element {
  const { game, hand, advice, playback } = useTable();
  const [raised, setRaised] = useState(false);
  const scroll = useRef<HTMLDivElement>(null);
  const asking = Boolean(hand.decision.value?.form || (game.state.value.dice && playback.live.value));
  const subject = hand.selection.value[0];
  useEffect(() => scroll.current?.scrollTo(0, 0), [asking, subject, advice.steps.value]);
  return (
    <aside class={raised || asking ? "panel raised" : "panel"} aria-label="Details">
      <div class="panel-head">
        {playback.replaying.value ? (
          <p class="victory headline">A replay. The score is shown again when you leave it.</p>
        ) : (
          // The terms close when a stand is picked, or they would keep its odds out of sight.
          <Victory key={subject} scenario={game.scenario} view={playback.view.value} />
        )}
        <IconButton
          icon={raised ? "down" : "up"}
          label={raised ? "Show more of the map" : "Show more details"}
          class="drawer quiet"
          disabled={asking}
          onClick={() => setRaised(!raised)}
        />
      </div>
      {game.friendly && <Company party={game.party} />}
      <div class="scroll" ref={scroll}>
        <Deck />
        <Business />
        <Tray />
        <Selected />
        <StandingAnswers />
        {!playback.replaying.value && <Tallies scenario={game.scenario} view={playback.view.value} />}
        <Dispatches />
      </div>
    </aside>
  );
}
