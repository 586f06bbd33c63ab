import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, failure } from "../api";
import { Link } from "../common/address";
import { RuleBook } from "../common/Book";
import { Problem, Prose, Switch } from "../common/bits";
import { useAnswer } from "../common/useAnswer";
import { count } from "../common/words";
import { Lessons } from "../dialogs/Primer";
import { staff } from "../editor/api";
import { design } from "../editor/drafts";
import { invite } from "../friends/links";
import { Sides } from "../friends/Sides";
import { allot, FRIEND, isFriend, type Lot } from "../friends/shares";
import { begin } from "../game/seats";
import { putOnTest } from "../lab/trials";
import { Miniature } from "../map/Miniature";
import { PackDialog } from "../pack/PackDialog";
import type { Setting } from "../wire";
import { type Opened, openedScenario } from "./opened";
import { Provenance } from "./Provenance";
import { RuleChoices, useRuleChoices } from "./RuleChoices";

function Story({ setting }: { setting: Setting }): JSX.Element {
  const { scenario, tokens, about } = setting;
  const { table, measure } = scenario;
  const facts = [
    scenario.date,
    about.title,
    measure.scale,
    `${table.width}″ × ${table.depth}″`,
    count(scenario.turns, "turn"),
  ];
  return (
    <div class="story">
      <h2>{scenario.title}</h2>
      <p class="faint">{facts.filter(Boolean).join(" · ")}</p>
      <div class="reading">
        <Prose text={scenario.briefing} />
      </div>
      <p class="authorship">{about.credit}</p>
      <Miniature scenario={scenario} tokens={tokens} />
      <details class="provenance primer">
        <summary>How {about.title} works</summary>
        <Lessons about={about} />
      </details>
      <Provenance setting={setting} />
    </div>
  );
}

function Choices({ opened, friends }: { opened: Opened; friends: boolean }): JSX.Element {
  const { text: scenario, humans: [first, second] = [true, false] } = opened;
  const lot = (human: boolean): Lot => ({ leader: human ? "human" : friends ? FRIEND : "regular" });
  const [lots, setLots] = useState<[Lot, Lot]>([lot(first), lot(second)]);
  const [free, setFree] = useState(opened.free ?? false);
  const [ownDice, setOwnDice] = useState(false);
  const [printing, setPrinting] = useState(false);
  const [problem, setProblem] = useState<string>();
  const chosen = useRuleChoices(opened.house);
  const { house } = chosen;
  const { value: setting, error } = useAnswer(() => api.check({ scenario, house }), [house]);
  if (!setting) return <Problem text={error?.message} />;

  const { players, leaders } = allot(setting.scenario.commands, lots);
  const humans = leaders.filter((leader) => leader === "human").length;
  const inviting = leaders.some(isFriend);
  const torn = inviting && humans > 1 ? "With friends, you can play on only one side." : undefined;
  const start = (event: Event): void => {
    event.preventDefault();
    const game = { scenario, players, house, free_deployment: free };
    const begun = inviting
      ? api.create(game).then((seating) => invite(seating, leaders.indexOf("human")))
      : begin({ ...game, typed_dice: ownDice && humans > 0, hot_seat: humans > 1 });
    begun.then(opened.begun, (thrown) => setProblem(failure(thrown).message));
  };
  const edit = (): void => {
    staff.read(scenario).then(
      (doc) => design({ doc, house: chosen.file }),
      (thrown) => setProblem(failure(thrown).message),
    );
  };
  const test = (): void => {
    putOnTest({ scenario, name: setting.scenario.title, house: chosen.file });
  };
  return (
    <RuleBook setting={setting}>
      <form class="choices" onSubmit={start}>
        <h3>Who plays</h3>
        <Sides scenario={setting.scenario} lots={lots} set={setLots} />
        <Switch on={free} onChange={setFree}>
          Free deployment: arrange your army first
        </Switch>
        {!inviting && (
          <Switch on={ownDice} onChange={setOwnDice}>
            I roll my own dice
          </Switch>
        )}
        <button type="submit" class="primary begin" disabled={Boolean(error ?? torn)}>
          {inviting
            ? "Begin, and invite your friends"
            : humans
              ? "Begin the battle"
              : "Watch the generals fight"}
        </button>
        <Problem text={torn ?? problem ?? error?.message} />
        <p class="faint">
          Playing with figures?{" "}
          <Link to={scenario.includes("\n") ? "/umpire" : `/umpire/${scenario}`}>
            Umpire it on a real table
          </Link>
          .
        </p>
        <p class="faint">
          To change its ground, armies or terms,{" "}
          <button type="button" class="link" onClick={edit}>
            open it in the editor
          </button>
          .
        </p>
        <div class="actions">
          <button type="button" onClick={() => setPrinting(true)}>
            Print the pack
          </button>
          <button type="button" onClick={test}>
            Play-test it
          </button>
        </div>
        <RuleChoices chosen={chosen} />
      </form>
      {printing && <PackDialog scenario={scenario} house={house} onClose={() => setPrinting(false)} />}
      <Story setting={setting} />
    </RuleBook>
  );
}

/** Sets up a built-in scenario, or without an `id` the file that was opened. */
export function SetUpPage({ id, friends }: { id: string | undefined; friends: boolean }): JSX.Element {
  const opened = id ? { text: id } : openedScenario.value;
  return (
    <div class="page">
      <header class="banner slim">
        <h1>Linstock</h1>
        <Link to="/">All battles</Link>
      </header>
      <main class="set-up">
        {opened ? (
          <Choices opened={opened} friends={friends} />
        ) : (
          <Problem text="Open the scenario file again from the start page." />
        )}
      </main>
    </div>
  );
}
