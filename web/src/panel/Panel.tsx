import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Remarks, Said } from "../common/Book";
import { IconButton } from "../common/Icon";
import { capital, percent } from "../common/words";
import { Company } from "../friends/Company";
import type { Step } from "../game/Advice";
import { useTable } from "../table/context";
import type { Forecast } from "../wire";
import { Deck } from "./Deck";
import { Dispatches } from "./Dispatches";
import { Tallies, Victory } from "./Fortunes";
import { Odds } from "./Odds";
import { OwnDice } from "./OwnDice";
import { Mend, Question } from "./Questions";
import { Selected, Tray } from "./Selected";
import { StandingAnswers } from "./Standing";

/** The chance that it goes the player's way. */
function Prospect({ forecast }: { forecast: Forecast | undefined }): JSX.Element | null {
  const side = useTable().game.side.value;
  const good = forecast?.outcomes.filter(({ favours }) => favours === side);
  return good ? <b> {percent(good.reduce((sum, { p }) => sum + p, 0))}</b> : null;
}

/** The general's suggestion: every step in brief, and the next in full. */
function Counsel({ steps }: { steps: Step[] }): JSX.Element {
  const intentions = useTable().advice.intentions.value;
  return (
    <>
      <section class="question" aria-label="Suggestion">
        <h2>Your general suggests</h2>
        {intentions.map(({ command, text }) => (
          <p key={command} class="intention">
            {capital(text)}.
          </p>
        ))}
        <ol class="steps">
          {steps.map(({ words, preview }, nth) => (
            <li key={nth}>
              <Said text={capital(words)} />
              <Prospect forecast={preview?.forecasts[0]} />
              <Remarks remarks={preview?.remarks.filter(({ tone }) => !nth || tone === "warning") ?? []} />
            </li>
          ))}
        </ol>
      </section>
      {steps[0]?.preview?.forecasts.map((forecast, nth) => (
        <Odds key={nth} forecast={forecast} />
      ))}
    </>
  );
}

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
        <Victory
          scenario={game.scenario}
          view={playback.view.value}
          headline={playback.replaying.value ? "The latest score, not that of the replay" : undefined}
        />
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
