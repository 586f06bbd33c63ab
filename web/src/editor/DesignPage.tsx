import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Link } from "../common/address";
import { FileButton, Problem } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { useShelves, yearsOf } from "../common/shelves";
import { useErrand } from "../common/useErrand";
import { count } from "../common/words";
import type { Heading } from "../muster/heading";
import { Import } from "../muster/Import";
import type { HeadCount } from "../wire";
import { staff } from "./api";
import { DraftList } from "./DraftList";
import { design } from "./drafts";
import { textOf } from "./files";

/** The ways into the editor. */
export function DesignPage(): JSX.Element {
  const { value: shelves = [], error } = useShelves();
  const [troops, setTroops] = useState<{ units: HeadCount[]; heading: Heading }>();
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
    start(async () =>
      staff.enlist({ doc: { ...(await staff.blank(ruleset)), ...troops?.heading } }, troops?.units ?? []),
    );
  const open = (file: File): void => start(async () => ({ doc: await staff.read(await textOf(file)) }));
  return (
    <div class="page design">
      <header class="banner slim">
        <h1>Design a battle</h1>
        <Link to="/">All battles</Link>
      </header>
      <main>
        <Problem text={(troops ? undefined : problem) ?? error?.message} />
        <DraftList />
        <section aria-label="From a list of regiments">
          <h2>From a list of regiments</h2>
          <Import onTake={(units, heading) => setTroops({ units, heading })} />
        </section>
        <section aria-label="From a blank table, or another battle">
          <h2>From a blank table, or another battle</h2>
          <div class="openings">
            {shelves.map(({ about: { id, title }, battles }) => (
              <section key={id} class="opening" aria-label={title}>
                <h3>{title}</h3>
                <button type="button" onClick={() => blank(id)}>
                  A blank table
                </button>
                {battles.map((card) => (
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
          <p>
            {count(troops.units.length, "unit")} will be mustered and drawn up. You can change the rules
            later.
          </p>
          <div class="answers">
            {shelves.map(({ about: { id, title }, battles }) => (
              <button key={id} type="button" class="alternative" onClick={() => muster(id)}>
                <b>{title}</b>
                <span class="faint">Its battles here are of {yearsOf(battles)}</span>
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
