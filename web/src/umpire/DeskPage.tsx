import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Link } from "../common/address";
import { RuleBook } from "../common/Book";
import { Problem } from "../common/bits";
import { Confirm } from "../common/Dialog";
import { hosting } from "../common/host";
import { Room } from "../common/Room";
import { useAnswer } from "../common/useAnswer";
import { coatOf, turnOf } from "../common/words";
import { Reference } from "../dialogs/Reference";
import { ChatButton } from "../friends/Chat";
import { Friends } from "../friends/Friends";
import { inviting } from "../friends/links";
import { Shut } from "../friends/Shut";
import { useTab } from "../friends/tab";
import { UnitNames } from "../panel/Fields";
import { Asking } from "./Asking";
import { Clerk, ClerkContext } from "./Clerk";
import { Ending } from "./Ending";
import { Help } from "./Help";
import { Journal } from "./Journal";
import { Rosters } from "./Rosters";

type Leaf = "rules" | "help" | "verdict" | "stopping" | null;

function Opened({ clerk }: { clerk: Clerk }): JSX.Element {
  const { scenario, party, umpiring } = clerk;
  const playing = typeof clerk.holder === "number";
  const { view, result, stalled, prompt } = clerk.desk.value;
  const { clock, phases } = view;
  const [leaf, open] = useState<Leaf>(null);
  const [rosters, showRosters] = useState(playing);
  const close = (): void => open(null);
  useEffect(() => open(result ? "verdict" : null), [Boolean(result)]);
  useEffect(() => clerk.follow(), [clerk]);
  useTab(scenario.title, playing && !result && prompt.kind !== "waiting" && "Your turn", party.unread.value);
  const invite = (): void => {
    inviting.value = clerk.id;
  };
  const stop = (): void => {
    close();
    clerk.say("stop");
  };
  const judge = (): void => {
    if (result) open("verdict");
    else if (prompt.kind === "dice") open("stopping");
    else stop();
  };
  return (
    <div class={`desk ${rosters ? "showing-rosters" : ""} ${playing ? "players-own" : ""}`}>
      <header class={coatOf(scenario, clock.side)}>
        <h1>{scenario.title}</h1>
        <p class="clock">
          {[turnOf(clock), clock.side === null ? null : scenario.sides[clock.side].name, clock.card]
            .filter(Boolean)
            .join(" · ")}
        </p>
        <ol class="phases">
          {phases.map((phase) => (
            <li key={phase} aria-current={phase === clock.phase ? "step" : undefined}>
              {phase}
            </li>
          ))}
        </ol>
        {party.gathered.value && <ChatButton party={party} />}
        <nav>
          <button
            type="button"
            class="narrow-only"
            aria-pressed={rosters}
            onClick={() => showRosters(!rosters)}
          >
            Rosters
          </button>
          <button type="button" onClick={() => open("help")}>
            Help
          </button>
          <button type="button" onClick={() => open("rules")}>
            Rules
          </button>
          {(umpiring || result) && (
            <button type="button" onClick={judge}>
              Verdict
            </button>
          )}
          {umpiring && hosting.value && (
            <button type="button" onClick={invite}>
              Invite
            </button>
          )}
          <Link to="/" class="button">
            Leave
          </Link>
        </nav>
      </header>
      <main>
        <Journal />
        <Problem text={stalled ?? undefined} />
        <Problem
          text={
            clerk.courier.offline.value
              ? "The connection to Linstock is lost. Every entry so far is saved. Trying again…"
              : undefined
          }
        />
        <Asking />
      </main>
      <Rosters />
      <Friends party={party} />
      {leaf === "rules" && <Reference onClose={close} />}
      {leaf === "help" && <Help onClose={close} />}
      {leaf === "stopping" && (
        <Confirm
          title="Stop with dice still to roll?"
          text="The shot, melee or test that they belong to will not count, nor will any hits that it has scored so far."
          yes="Stop now"
          no="Finish it first"
          onYes={stop}
          onNo={close}
        />
      )}
      {leaf === "verdict" && result && <Ending verdict={result} onClose={close} />}
    </div>
  );
}

/** The desk beside a real table: the umpire's, a player's or a spectator's. */
export function DeskPage({ id }: { id: string }): JSX.Element {
  const { value: clerk, error } = useAnswer(() => Clerk.open(id), [id]);
  const fault = clerk ? clerk.courier.shut.value : error;
  if (fault) return <Shut fault={fault} />;
  if (!clerk) return <Room title="Opening the rosters…" />;
  return (
    <RuleBook setting={clerk.setting}>
      <ClerkContext.Provider value={clerk}>
        <UnitNames.Provider value={clerk.title}>
          <Opened clerk={clerk} />
        </UnitNames.Provider>
      </ClerkContext.Provider>
    </RuleBook>
  );
}
