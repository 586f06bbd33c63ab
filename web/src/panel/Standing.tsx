import type { JSX } from "preact";
import { useBook } from "../common/Book";
import { Switch } from "../common/bits";
import { recall, remember } from "../common/memory";
import { capital } from "../common/words";
import type { Game } from "../game/Game";
import { useTable } from "../table/context";
import type { Form, StandingAnswer } from "../wire";
import { waysOf } from "./answers";

const formsOf = (game: Game): Record<string, Form> => recall(`routines.${game.id}`) ?? {};

/** Gives a standing answer. Its form is kept, so that the answer can be put in words and changed later. */
export function stand(game: Game, routine: string, answer: StandingAnswer, form: Form): void {
  remember(`routines.${game.id}`, { ...formsOf(game), [routine]: form });
  void game.change("standing", { routine, answer });
}

function Routine({ routine, answer }: { routine: string; answer: StandingAnswer }): JSX.Element {
  const { game } = useTable();
  const form = formsOf(game)[routine];
  const ways = (form && waysOf(form)) ?? [];
  const same = (other: StandingAnswer | null): boolean => JSON.stringify(other) === JSON.stringify(answer);
  const options: [string, StandingAnswer | null][] = [
    ...ways.map(({ label, values }): [string, StandingAnswer] => [label, { type: "values", values }]),
    ["Left to my general", { type: "general" }],
    ["Ask me again", null],
  ];
  if (!options.some(([, one]) => same(one))) options.unshift(["As I last answered", answer]);
  return (
    <label class="field-row">
      {useBook().rules.get(routine)?.title ?? capital(routine)}
      <select
        onChange={({ currentTarget }) =>
          game.change("standing", { routine, answer: options[currentTarget.selectedIndex]?.[1] ?? null })
        }
      >
        {options.map(([label, one]) => (
          <option key={label} selected={same(one)}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The routine that stands for every reaction with no standing answer of its own. */
const ANY = "*";

/** For slow play, so that the other side's turn need not wait on each reaction. */
export function Away(): JSX.Element | null {
  const { game } = useTable();
  const { standing, result } = game.state.value;
  if (game.spectator || result) return null;
  return (
    <Switch
      on={ANY in standing}
      onChange={(on) => game.change("standing", { routine: ANY, answer: on ? { type: "general" } : null })}
    >
      I am away: my general answers my reactions
    </Switch>
  );
}

/** The questions that are answered without asking, each to be changed or withdrawn. */
export function StandingAnswers(): JSX.Element | null {
  const { standing, result } = useTable().game.state.value;
  const answers = Object.entries(standing).filter(([routine]) => routine !== ANY);
  if (result) return null;
  return (
    <>
      {ANY in standing && <Away />}
      {answers.length > 0 && (
        <details class="standing fold">
          <summary>
            <h3>Standing answers ({answers.length})</h3>
          </summary>
          {answers.map(([routine, answer]) => (
            <Routine key={routine} routine={routine} answer={answer} />
          ))}
        </details>
      )}
    </>
  );
}
