import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { Said } from "../common/Book";
import { IconButton } from "../common/Icon";
import { namesOf, outcome } from "../common/words";
import { AudienceChoice } from "../friends/Chat";
import { awaitedNames } from "../friends/Company";
import type { Audience } from "../friends/Party";
import type { Step } from "../game/Advice";
import type { Plan } from "../game/Hand";
import { useTable } from "./context";
import { Deciding } from "./Deciding";
import { KEY_TURN } from "./Pointers";
import { Replay } from "./Replay";
import { Button, Strip } from "./Strip";
import { Thinking } from "./Thinking";
import { Undo } from "./Undo";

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
      prompt={several ? `Your general suggests these ${steps.length} orders.` : "Your general suggests this:"}
      hint={<Said text={`${several ? "Next: " : ""}${steps[0]?.words}`} />}
    >
      <Button act={() => advice.dismiss()}>Dismiss</Button>
      {several && <Button act={() => advice.accept(1)}>Only the next</Button>}
      {steps[0]?.action.type !== "done" && (
        <Button act={() => advice.finishPhase()}>Let him finish the phase</Button>
      )}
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
  if (advice.finishing.value && decision && !game.state.value.dice) {
    return (
      <Strip prompt="Your general is giving the orders…">
        <Button act={() => advice.dismiss()}>Stop him</Button>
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
