import type { JSX } from "preact";
import { useBook } from "../common/Book";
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

/** The questions that are answered without asking, each to be changed or withdrawn. */
export function StandingAnswers(): JSX.Element | null {
  const { standing, result } = useTable().game.state.value;
  const answers = Object.entries(standing);
  if (!answers.length || result) return null;
  return (
    <details class="standing fold">
      <summary>
        <h3>Standing answers ({answers.length})</h3>
      </summary>
      {answers.map(([routine, answer]) => (
        <Routine key={routine} routine={routine} answer={answer} />
      ))}
    </details>
  );
}
