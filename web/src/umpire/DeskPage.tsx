import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Link } from "../common/address";
import { RuleBook } from "../common/Book";
import { Problem } from "../common/bits";
import { useAnswer } from "../common/useAnswer";
import { coatOf, turnOf } from "../common/words";
import { Reference } from "../dialogs/Reference";
import { UnitNames } from "../panel/Fields";
import { Asking } from "./Asking";
import { Clerk, ClerkContext } from "./Clerk";
import { Ending } from "./Ending";
import { Help } from "./Help";
import { Journal } from "./Journal";
import { Rosters } from "./Rosters";

type Leaf = "rules" | "help" | "verdict" | null;

function Opened({ clerk }: { clerk: Clerk }): JSX.Element {
  const { scenario } = clerk;
  const { view, result, stalled } = clerk.desk.value;
  const { clock, phases } = view;
  const [leaf, open] = useState<Leaf>(null);
  const [rosters, showRosters] = useState(false);
  const close = (): void => open(null);
  useEffect(() => open(result ? "verdict" : null), [Boolean(result)]);
  useEffect(() => {
    document.title = `${scenario.title} · Linstock`;
    const refresh = (): void => void clerk.refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [clerk]);
  return (
    <div class={rosters ? "desk showing-rosters" : "desk"}>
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
          <button type="button" onClick={() => (result ? open("verdict") : clerk.say("stop"))}>
            Verdict
          </button>
          <Link to="/" class="button">
            Leave
          </Link>
        </nav>
      </header>
      <main>
        <Journal />
        <Problem text={stalled ?? undefined} />
        <Asking />
      </main>
      <Rosters />
      {leaf === "rules" && <Reference onClose={close} />}
      {leaf === "help" && <Help onClose={close} />}
      {leaf === "verdict" && result && <Ending verdict={result} onClose={close} />}
    </div>
  );
}

/** The umpire's desk beside a real table. */
export function DeskPage({ id }: { id: string }): JSX.Element {
  const { value: clerk, error } = useAnswer(() => Clerk.open(id), [id]);
  if (!clerk) {
    return (
      <div class="page">
        <main>
          <Problem text={error?.message} />
          {error && <Link to="/">All battles</Link>}
        </main>
      </div>
    );
  }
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
