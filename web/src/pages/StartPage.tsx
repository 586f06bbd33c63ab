import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, failure } from "../api";
import { go, Link } from "../common/address";
import { FileButton, Problem, Swatch } from "../common/bits";
import { preferences } from "../common/memory";
import { useAnswer } from "../common/useAnswer";
import { count, SIDES } from "../common/words";
import { begin, forgetSeats, sitDown } from "../game/seats";
import { FirstBattle } from "../guide/FirstBattle";
import { beginLesson } from "../guide/Tutor";
import { Miniature } from "../map/Miniature";
import type { ScenarioCard, Side } from "../wire";
import { Games } from "./Games";
import { Motto } from "./Motto";
import { openedScenario } from "./opened";

function Battle({ card, play }: { card: ScenarioCard; play: (side: Side) => void }): JSX.Element {
  const { scenario, tokens, units, id } = card;
  const facts = [scenario.date, count(units, "unit"), count(scenario.turns, "turn")];
  return (
    <article class="battle" aria-label={scenario.title}>
      <Link to={`/set-up/${id}`} class="picture">
        <Miniature scenario={scenario} tokens={tokens} crop={4 / 3} />
      </Link>
      <h3>{scenario.title}</h3>
      <p class="faint">{facts.filter(Boolean).join(" · ")}</p>
      <p class="summary">{scenario.summary}</p>
      <div class="actions">
        {SIDES.map((side) => (
          <button key={side} type="button" onClick={() => play(side)}>
            <Swatch scenario={scenario} side={side} />
            Lead the {scenario.sides[side].name}
          </button>
        ))}
        <Link to={`/friends/${id}`}>Play with friends…</Link>
        <Link to={`/set-up/${id}`}>Set up, or share one screen…</Link>
        <Link to={`/umpire/${id}`}>Umpire it on a real table…</Link>
      </div>
    </article>
  );
}

/** "4 battles, 1806–1812". */
function span(battles: ScenarioCard[]): string {
  const years = battles.flatMap(({ scenario }) => /\d{4}/.exec(scenario.date ?? "") ?? []).toSorted();
  const ends = [...new Set([...years.slice(0, 1), ...years.slice(-1)])].join("–");
  return [count(battles.length, "battle"), ends].filter(Boolean).join(", ");
}

export function StartPage(): JSX.Element {
  const shelf = useAnswer(() => Promise.all([api.rulesets(), api.scenarios()]), []);
  const stored = useAnswer(api.games, []);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    document.title = "Linstock";
  }, []);

  const attempt = (work: () => Promise<void>): void => {
    setProblem(undefined);
    work().catch((error) => {
      setProblem(failure(error).message);
      scrollTo(0, 0);
    });
  };
  const play = (scenario: string, side: Side): void =>
    attempt(() => begin({ scenario, players: side ? ["regular", "human"] : ["human", "regular"] }));
  const open = (file: File, page: "/set-up" | "/umpire"): void =>
    attempt(async () => {
      const scenario = await file.text();
      await (page === "/umpire" ? api.muster : api.check)({ scenario });
      openedScenario.value = { text: scenario };
      go(page);
    });
  const bringIn = (file: File): void => attempt(async () => sitDown(await api.import(file)));
  const remove = (id: string): void =>
    attempt(async () => {
      await api.delete(id);
      forgetSeats(id);
      stored.again();
    });

  const [rulesets = [], cards = []] = shelf.value ?? [];
  const shelves = rulesets.map((about) => ({
    about,
    battles: cards.filter((card) => card.scenario.ruleset === about.id),
  }));
  const unfinished = stored.value?.filter((game) => !game.progress?.result) ?? [];
  const finished = stored.value?.filter((game) => game.progress?.result) ?? [];
  const lesson = <FirstBattle begin={() => attempt(beginLesson)} />;
  const taught = preferences.taught.value;
  return (
    <div class="page">
      <header class="banner">
        <Motto />
        <Link to="/design" class="button">
          Design a battle
        </Link>
        <Link to="/lab" class="button">
          Play-test
        </Link>
        <FileButton accept=".toml" onFile={(file) => open(file, "/set-up")}>
          Open a scenario file
        </FileButton>
        <FileButton accept=".toml" onFile={(file) => open(file, "/umpire")}>
          Umpire a roster file
        </FileButton>
        <FileButton accept="" onFile={bringIn}>
          Import a saved game
        </FileButton>
      </header>
      <nav class="contents" aria-label="Rule sets">
        {shelves.map(({ about }) => (
          <a key={about.id} href={`#${about.id}`}>
            {about.title}
          </a>
        ))}
      </nav>
      <main>
        <Problem text={problem ?? (shelf.error ?? stored.error)?.message} />
        {unfinished.length > 0 && (
          <section aria-label="Unfinished games">
            <h2>Unfinished games</h2>
            <Games games={unfinished} onDelete={remove} />
          </section>
        )}
        {!taught && lesson}
        {shelves.map(({ about, battles }) => (
          <section key={about.id} id={about.id} aria-label={about.title}>
            <h2>
              {about.title} <span class="span">{span(battles)}</span>
              <span class="study">
                <Link to={`/rules/${about.id}`}>Rules and house rules</Link>
                <Link to={`/odds/${about.id}`}>Odds</Link>
              </span>
            </h2>
            <div class="shelf">
              <div class="battles">
                {battles.map((card) => (
                  <Battle key={card.id} card={card} play={(side) => play(card.id, side)} />
                ))}
              </div>
              <div class="credit">
                {about.pre_battle && (
                  <Link to={`/new/${about.id}`} class="button">
                    Raise an army, and make a new battle…
                  </Link>
                )}
                <p class="faint">{about.credit}</p>
              </div>
            </div>
          </section>
        ))}
        {taught && lesson}
        {finished.length > 0 && (
          <section aria-label="Finished games">
            <h2>Finished games</h2>
            <Games games={finished} onDelete={remove} />
          </section>
        )}
      </main>
    </div>
  );
}
