import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { api } from "../api";
import { RuleChip } from "../common/Book";
import { Problem } from "../common/bits";
import { useAnswer } from "../common/useAnswer";
import { capital } from "../common/words";
import { type Answers, defaults, given } from "../panel/answers";
import { Fields, Ledger } from "../panel/Fields";
import type { Field, ProcedureCard, Reckoning } from "../wire";
import { Bars, LETTERS } from "./Bars";
import { useDesk } from "./desk";
import { HousePicker } from "./HousePicker";
import { Over } from "./Over";
import { Study } from "./Study";

const NO_NOTES = { notes: {} };

/** Keys that begin with the same word, as `firer-stands` and `firer-skill` do, describe one party. */
function parties(fields: Field[]): [string, Field[]][] {
  const word = ({ name }: Field): string => name.split("-")[0] ?? "";
  const isParty = (field: Field): boolean => fields.filter((other) => word(other) === word(field)).length > 2;
  const party = (field: Field): string => (isParty(field) ? word(field) : "");
  return [...new Set(fields.map(party))].map((name) => [name, fields.filter((one) => party(one) === name)]);
}

type SheetProps = { ruleset: string; house: string | undefined; card: ProcedureCard };

function Sheet({ ruleset, house, card: { name, form } }: SheetProps): JSX.Element {
  const [situations, setSituations] = useState([defaults(form.fields)]);
  const [over, setOver] = useState<Field>();
  const reckon = useCallback(
    (all: Answers[]): Promise<Reckoning[]> =>
      api.odds(ruleset, { procedure: name, situations: all.map(given), house }),
    [house],
  );
  const { value: reckonings = [], error } = useAnswer(() => reckon(situations), [situations, reckon]);
  const [first = {}, second] = situations;
  return (
    <div class={second ? "odds-sheet paired" : "odds-sheet"}>
      <Ledger.Provider value={NO_NOTES}>
        {situations.map((values, nth) => (
          <section key={nth} class={`situation series-${nth}`} aria-label={`Situation ${LETTERS[nth]}`}>
            <h4>
              {second ? `Situation ${LETTERS[nth]}` : form.title} <RuleChip rule={form.rule} />
            </h4>
            {parties(form.fields).map(([party, fields]) => (
              <fieldset key={party}>
                <legend>{party ? `The ${party}` : "The situation"}</legend>
                <Fields
                  fields={fields}
                  values={values}
                  set={(to) => setSituations(situations.with(nth, to))}
                />
              </fieldset>
            ))}
          </section>
        ))}
      </Ledger.Provider>
      <section class="reckoning" aria-label="Odds">
        <div class="actions">
          <button
            type="button"
            aria-pressed={Boolean(second)}
            onClick={() => setSituations(second ? [first] : [first, first])}
          >
            Compare with another
          </button>
          <select
            aria-label="A table over"
            onChange={({ currentTarget }) => setOver(form.fields[currentTarget.selectedIndex - 1])}
          >
            <option>A table over…</option>
            {form.fields.map((field) => (
              <option key={field.name} value={field.name}>
                {field.label} ({field.name})
              </option>
            ))}
          </select>
        </div>
        <Problem text={error?.message} />
        {reckonings.map(({ refusal }, nth) => (
          <Problem
            key={nth}
            text={refusal ? (second ? `${LETTERS[nth]}: ` : "") + capital(refusal) : undefined}
          />
        ))}
        {over && second && <p class="faint">The table varies situation {LETTERS[0]}.</p>}
        {over && <Over key={over.name} field={over} situation={first} reckon={reckon} />}
        <Bars reckonings={reckonings} />
      </section>
    </div>
  );
}

/** Any of a rule set's procedures as a form, with its odds. */
export function OddsPage({ ruleset }: { ruleset: string }): JSX.Element {
  const [house, setHouse] = useDesk(ruleset);
  const book = useAnswer(() => api.handbook(ruleset, { house: house?.text }), [house?.text]);
  const [chosen, setChosen] = useState(0);
  const cards = book.value?.procedures ?? [];
  const card = cards[chosen];
  return (
    <Study
      ruleset={ruleset}
      book={book}
      tools={<HousePicker ruleset={ruleset} chosen={house} choose={setHouse} />}
    >
      <nav class="actions procedures" aria-label="Procedures">
        {cards.map(({ name, form }, nth) => (
          <button
            key={name}
            type="button"
            title={form.title}
            aria-pressed={nth === chosen}
            onClick={() => setChosen(nth)}
          >
            {capital(name.replaceAll("-", " "))}
          </button>
        ))}
      </nav>
      {card && <Sheet key={card.name} ruleset={ruleset} house={house?.text} card={card} />}
    </Study>
  );
}
