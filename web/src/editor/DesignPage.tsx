import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { Link } from "../common/address";
import { FileButton, Problem } from "../common/bits";
import { Confirm, Dialog } from "../common/Dialog";
import { useAnswer } from "../common/useAnswer";
import { count } from "../common/words";
import { Import } from "../muster/Import";
import type { HeadCount, RulesetCard } from "../wire";
import { staff } from "./api";
import { entries, titleOf } from "./doc";
import { allDrafts, design, discardDraft } from "./drafts";
import { textOf } from "./files";
import { members, sortOf } from "./things";
import { useErrand } from "./useErrand";

function Drafts({ rulesets }: { rulesets: RulesetCard[] }): JSX.Element | null {
  const [drafts, setDrafts] = useState(allDrafts);
  const [doomed, setDoomed] = useState<(typeof drafts)[number]>();
  const discard = (): void => {
    if (doomed) discardDraft(doomed.id);
    setDoomed(undefined);
    setDrafts(allDrafts());
  };
  if (!drafts.length) return null;
  return (
    <section aria-label="Drafts">
      <h2>
        Drafts <span class="span">kept in this browser</span>
      </h2>
      <ul class="games">
        {drafts.map((draft) => {
          const { id, doc, updated } = draft;
          const units = members(doc, entries(doc, ["sides"])).filter((path) => sortOf(path) === "unit");
          const facts = [
            rulesets.find((one) => one.id === doc.ruleset)?.title,
            count(units.length, "unit"),
            new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
          ];
          return (
            <li key={id}>
              <div>
                <b>{titleOf(doc)}</b>
                <p class="faint">{facts.filter(Boolean).join(" · ")}</p>
              </div>
              <Link to={`/design/${id}`} class="button primary">
                Go on with it
              </Link>
              <button type="button" onClick={() => setDoomed(draft)}>
                Delete
              </button>
            </li>
          );
        })}
      </ul>
      {doomed && (
        <Confirm
          title={`Delete ${titleOf(doomed.doc)}?`}
          text="The draft and its picture cannot be brought back. Games begun from it are kept."
          yes="Delete it"
          no="Keep it"
          onYes={discard}
          onNo={() => setDoomed(undefined)}
        />
      )}
    </section>
  );
}

/** The ways into the editor. */
export function DesignPage(): JSX.Element {
  const shelf = useAnswer(() => Promise.all([api.rulesets(), api.scenarios()]), []);
  const [rulesets = [], cards = []] = shelf.value ?? [];
  const [troops, setTroops] = useState<HeadCount[]>();
  const { run, busy, problem } = useErrand();
  useEffect(() => {
    if (problem && !troops) scrollTo(0, 0);
  }, [problem]);
  useEffect(() => {
    document.title = "Design a battle · Linstock";
  }, []);

  const start = (making: () => Promise<Parameters<typeof design>[0]>): void =>
    run(() => making().then(design));
  const from = (scenario: string): void => start(async () => ({ doc: await staff.read(scenario) }));
  const blank = (ruleset: string): void => start(async () => ({ doc: await staff.blank(ruleset) }));
  const muster = (ruleset: string): void =>
    start(async () => staff.enlist({ doc: await staff.blank(ruleset) }, troops ?? []));
  const open = (file: File): void => start(async () => ({ doc: await staff.read(await textOf(file)) }));
  const battles = (ruleset: string) => cards.filter(({ scenario }) => scenario.ruleset === ruleset);
  const years = (ruleset: string): string => {
    const all = battles(ruleset).flatMap(({ scenario }) => /\d{4}/.exec(scenario.date ?? "") ?? []);
    return [...new Set([Math.min(...all.map(Number)), Math.max(...all.map(Number))])].join("–");
  };
  return (
    <div class="page design">
      <header class="banner slim">
        <h1>Design a battle</h1>
        <Link to="/">All battles</Link>
      </header>
      <main>
        <Problem text={(troops ? undefined : problem) ?? shelf.error?.message} />
        <Drafts rulesets={rulesets} />
        <section aria-label="From a list of regiments">
          <h2>From a list of regiments</h2>
          <Import onTake={setTroops} />
        </section>
        <section aria-label="From a blank table, or another battle">
          <h2>From a blank table, or another battle</h2>
          <div class="openings">
            {rulesets.map(({ id, title }) => (
              <section key={id} class="opening" aria-label={title}>
                <h3>{title}</h3>
                <button type="button" onClick={() => blank(id)}>
                  A blank table
                </button>
                {battles(id).map((card) => (
                  <button key={card.id} type="button" class="link" onClick={() => from(card.id)}>
                    {card.scenario.title}
                  </button>
                ))}
              </section>
            ))}
          </div>
          <FileButton accept=".toml" onFile={open}>
            Edit a scenario file
          </FileButton>
        </section>
      </main>
      {troops && (
        <Dialog title="Under which rules?" class="small" onClose={() => setTroops(undefined)}>
          <p>{count(troops.length, "unit")} will be mustered and drawn up. You can change the rules later.</p>
          <div class="answers">
            {rulesets.map(({ id, title }) => (
              <button key={id} type="button" class="alternative" onClick={() => muster(id)}>
                <b>{title}</b>
                <span class="faint">Its battles here are of {years(id)}</span>
              </button>
            ))}
          </div>
          {busy && <p role="status">Mustering…</p>}
          <Problem text={problem} />
        </Dialog>
      )}
    </div>
  );
}
