import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Said } from "../common/Book";
import { Confirm } from "../common/Dialog";
import { IconButton } from "../common/Icon";
import { coatOf, lower, namesOf, outcome } from "../common/words";
import { AudienceChoice } from "../friends/Chat";
import { awaitedNames } from "../friends/Company";
import type { Audience } from "../friends/Party";
import type { Step } from "../game/Advice";
import type { Hand, Plan } from "../game/Hand";
import { type Way, waysOf } from "../panel/answers";
import { QUESTION } from "../panel/Questions";
import { stand } from "../panel/Standing";
import type { Choice, Decision, StandingAnswer } from "../wire";
import { useTable } from "./context";
import { nextStand } from "./keys";
import { KEY_TURN } from "./Pointers";
import { Replay } from "./Replay";
import { Rewinding } from "./Rewinding";
import { Thinking } from "./Thinking";

type ButtonProps = { act: () => unknown; primary?: boolean; off?: boolean; children: ComponentChildren };

function Button({ act, primary, off, children }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={primary ? "primary" : ""} disabled={off} onClick={act}>
      {children}
    </button>
  );
}

type StripProps = {
  prompt: string;
  unsure?: boolean;
  hint?: ComponentChildren;
  children?: ComponentChildren;
};

function Strip({ prompt, unsure = false, hint, children }: StripProps): JSX.Element {
  const { game, hand } = useTable();
  const side = game.side.value;
  return (
    <>
      <div class="wanted" aria-busy={unsure}>
        <p class="prompt" role="status">
          {game.hotSeat && hand.decision.value && (
            <b key={side} class={`whose ${coatOf(game.scenario, side)}`}>
              {game.scenario.sides[side].name}
            </b>
          )}
          <Said text={prompt} />
        </p>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <div class="buttons">{children}</div>
    </>
  );
}

function Undo(): JSX.Element {
  const { game } = useTable();
  const [asking, setAsking] = useState(false);
  const { can_undo, can_rewind, proposal } = game.state.value;
  if (can_undo || !can_rewind || proposal) {
    return (
      <Button act={() => game.undo()} off={!can_undo}>
        Undo
      </Button>
    );
  }
  return (
    <>
      <Button act={() => setAsking(true)}>Rewind</Button>
      {asking && (
        <Rewinding
          what="Dice have been rolled, or somebody else has acted, since your last order. A rewind takes that order back all the same."
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function SideButtons({ decision }: { decision: Decision }): JSX.Element {
  const { game, hand } = useTable();
  const [warned, setWarned] = useState<Choice | null>(null);
  const last = decision.buttons.at(-1);
  const obey = (choice: Choice): void => {
    setWarned(null);
    if (choice.refusal) game.notice.value = choice.refusal;
    else void game.act(choice.action);
  };
  return (
    <>
      {decision.buttons.map((choice) => (
        <button
          key={choice.label}
          type="button"
          class={choice === last && !decision.form && !game.state.value.dice ? "primary ending" : ""}
          aria-disabled={Boolean(choice.refusal)}
          onClick={() => (choice === last && decision.warning ? setWarned(choice) : obey(choice))}
          onMouseEnter={() => choice !== last && hand.weigh(choice)}
          onMouseLeave={() => hand.weigh(undefined)}
        >
          <Said text={choice.label} />
        </button>
      ))}
      {warned && decision.warning && (
        <Confirm
          title={`${warned.label}?`}
          text={decision.warning}
          yes={warned.label}
          no="Not yet"
          onYes={() => obey(warned)}
          onNo={() => setWarned(null)}
        />
      )}
    </>
  );
}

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

function Deciding({ decision }: { decision: Decision }): JSX.Element {
  const table = useTable();
  const { hand, advice, game } = table;
  const picks = decision.kind !== "form" && !game.state.value.dice;
  const waiting = picks ? decision.units.length : 0;
  const aimed = hand.plan.value?.choice;
  const alone = hand.selection.value.length === 1 && hand.movers.value.length === 1 && hand.selected.value;
  const deploying = decision.kind === "deploy";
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
      {deploying && !alone && <Button act={() => hand.selectAll()}>Whole army</Button>}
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

function Planning({ plan }: { plan: Plan }): JSX.Element {
  const { hand } = useTable();
  const preview = hand.preview.value;
  const said = preview?.prompt ?? (preview && !preview.action ? "That cannot be done." : "Let go to move.");
  if (plan.stage === "held") {
    return (
      <Strip
        prompt={said}
        unsure={hand.unsure.value}
        hint="The wheel, Q or E turns it. Alt stops it snapping. Esc puts it back."
      />
    );
  }
  return (
    <Strip
      prompt={plan.choice ? `${plan.choice.label}?` : said.replace(/^Let go/, "Confirm")}
      unsure={hand.unsure.value}
    >
      {!plan.choice && (
        <>
          <IconButton icon="left" label="Turn left" onClick={() => hand.turn(-KEY_TURN)} />
          <IconButton icon="right" label="Turn right" onClick={() => hand.turn(KEY_TURN)} />
        </>
      )}
      <Button act={() => hand.cancel()}>Cancel</Button>
      <Button act={() => hand.commit()} primary off={!plan.choice && !preview?.action}>
        Confirm
      </Button>
    </Strip>
  );
}

function Advising({ steps }: { steps: Step[] }): JSX.Element {
  const { advice } = useTable();
  const several = steps.length > 1;
  return (
    <Strip
      prompt={several ? `Your general suggests these ${steps.length} orders.` : "Your general suggests this."}
      hint={several && <Said text={`Next: ${steps[0]?.words}`} />}
    >
      <Button act={() => advice.dismiss()}>Dismiss</Button>
      {several && <Button act={() => advice.accept(1)}>Only the next</Button>}
      <Button act={() => advice.accept()} primary>
        {several ? "Accept all" : "Accept"}
      </Button>
    </Strip>
  );
}

const TOOLS = {
  ruler: "Drag from one place to another to measure.",
  box: "Drag a box round stands, or pick them one by one.",
  override: "Drag any stand anywhere, or select one to mend it.",
  ping: "Pick a place to point it out.",
};

function Wanted(): JSX.Element {
  const table = useTable();
  const { game, playback, hand, advice } = table;
  const { decision, result, seats, delegated } = game.state.value;
  const names = namesOf(game.scenario);
  const plan = hand.plan.value;
  const tool = hand.tool.value;
  if (playback.replaying.value) return <Replay />;
  if (!playback.live.value) {
    const { side, phase, card } = playback.clock.value;
    const called = playback.view.value.cards.find(({ face }) => face === card)?.label;
    const what = card ? [card, called].filter(Boolean).join(", ") : phase.toLowerCase();
    return (
      <Strip
        prompt={`Watching: ${side === null ? "" : `${names[side]}, `}${what}.`}
        hint={playback.catchingUp.value && "This happened while you were away."}
      >
        <Button act={() => playback.skip()}>Skip</Button>
      </Strip>
    );
  }
  if (plan && plan.stage !== "weighed") return <Planning plan={plan} />;
  if (hand.choosing.value) {
    return (
      <Strip prompt="Which order?">
        <Button act={() => hand.cancel()}>Cancel</Button>
      </Strip>
    );
  }
  if (hand.picking.value) {
    return (
      <Strip prompt="Pick a place on the map.">
        <Button act={() => hand.cancel()}>Cancel</Button>
      </Strip>
    );
  }
  if (tool) {
    const address = (to: Audience): void => {
      table.audience.value = to;
    };
    return (
      <Strip
        prompt={TOOLS[tool]}
        hint={
          tool === "override" && "A lost unit is selected in the Roster. Every override goes into the report."
        }
      >
        {tool === "override" && <Undo />}
        {tool === "ping" && game.party.allied.value && (
          <AudienceChoice to={table.audience.value} set={address} />
        )}
        <Button act={() => hand.use(tool)} primary>
          Back to the game
        </Button>
      </Strip>
    );
  }
  if (advice.steps.value) return <Advising steps={advice.steps.value} />;
  if (advice.thinking.value) return <Strip prompt="Your general is thinking…" hint={<Thinking />} />;
  if (result) {
    return (
      <Strip prompt={`${outcome(result, names)}.`}>
        <Button act={() => table.open("report")} primary>
          Read the report
        </Button>
      </Strip>
    );
  }
  if (decision) return <Deciding decision={decision} />;
  const sides = new Set(seats.filter((seat) => seat.awaited).map((seat) => `the ${names[seat.side]}`));
  const awaited = game.friendly ? awaitedNames(game.party) : [...sides].join(" and ");
  const generals = [...seats.filter((seat) => seat.awaited), ...delegated].map(({ general }) => general);
  const thinking = generals.includes("veteran") && <Thinking />;
  return (
    <Strip
      prompt={awaited ? `Waiting for ${awaited}…` : "Waiting…"}
      hint={game.spectator ? "You are watching, and see only what both sides may." : thinking}
    >
      {game.friendly && !game.spectator && <Undo />}
    </Strip>
  );
}

/** What is wanted of the player now, and the buttons that answer it. */
export function Bar(): JSX.Element {
  const { game, advice } = useTable();
  const busy = useComputed(() => game.busy.value || advice.busy.value);
  return (
    <section class="bar" aria-label="Your orders" aria-busy={busy}>
      <Wanted />
    </section>
  );
}
