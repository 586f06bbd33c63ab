import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../common/bits";
import { useAnswer } from "../common/useAnswer";
import { useErrand } from "../common/useErrand";
import { percent } from "../common/words";
import type { Fought, StudyCard } from "../wire";
import { lab, watchBattle } from "./api";

const PAGE = 10;

type Sieve = { name: string; keeps: (battle: Fought, pair: Fought | undefined) => boolean };

function sievesOf({ sides, comparing }: StudyCard): Sieve[] {
  const overturned: Sieve = {
    name: "Those that the change overturned",
    keeps: (battle, pair) => battle.winner !== pair?.winner,
  };
  return [
    { name: "Every battle", keeps: () => true },
    ...sides.map(
      (name, side): Sieve => ({ name: `Wins for the ${name}`, keeps: ({ winner }) => winner === side }),
    ),
    { name: "Draws", keeps: ({ winner }) => winner === null },
    ...(comparing ? [overturned] : []),
  ];
}

/** A study's battles, any of which opens as a replay. */
export function Battles({ card }: { card: StudyCard }): JSX.Element {
  const { value: results, error } = useAnswer(() => lab.results(card.id), [card.id]);
  const [shown, setShown] = useState({ variant: card.comparing, sieve: 0, page: 0 });
  const [opening, setOpening] = useState<number>();
  const { run, busy, problem } = useErrand();
  const { variant, sieve, page } = shown;
  const [all = [], pairs] = (variant ? results?.battles.toReversed() : results?.battles) ?? [];
  const sieves = sievesOf(card);
  const kept = all.filter((battle, nth) => sieves[sieve]?.keeps(battle, pairs?.[nth]));
  const open = (game: number): void => {
    setOpening(game);
    run(() => watchBattle(card.id, { game, variant }));
  };
  const row = ({ game, winner, turns, losses }: Fought, why?: string): JSX.Element => (
    <li key={why ?? game}>
      <div>
        {why ?? `Battle ${game}`}
        <p class="faint">
          {`${winner === null ? "Drawn" : `Won by the ${card.sides[winner]}`} in turn ${turns}; `}
          {`the ${card.sides[0]} lost ${percent(losses[0])}, the ${card.sides[1]} ${percent(losses[1])}`}
        </p>
      </div>
      <button type="button" aria-label={`Watch battle ${game}`} disabled={busy} onClick={() => open(game)}>
        {busy && opening === game ? "Opening…" : "Watch"}
      </button>
    </li>
  );
  const turn = (by: number, words: string): JSX.Element => (
    <button
      type="button"
      disabled={page + by < 0 || (page + by) * PAGE >= kept.length}
      onClick={() => setShown({ ...shown, page: page + by })}
    >
      {words}
    </button>
  );
  return (
    <section aria-label="Battles">
      <h3>Watch a battle</h3>
      <Problem text={problem ?? error?.message} />
      {card.comparing && (
        <select
          aria-label="Fought"
          value={Number(variant)}
          onChange={({ currentTarget }) => setShown({ sieve, page: 0, variant: currentTarget.value === "1" })}
        >
          <option value={1}>With the change</option>
          <option value={0}>Without the change</option>
        </select>
      )}
      <ul class="games">{results?.notable[Number(variant)]?.map(([why, battle]) => row(battle, why))}</ul>
      <select
        aria-label="Which battles"
        value={sieve}
        onChange={({ currentTarget }) => setShown({ variant, page: 0, sieve: Number(currentTarget.value) })}
      >
        {sieves.map(({ name }, nth) => (
          <option key={nth} value={nth}>
            {name}
          </option>
        ))}
      </select>
      {kept.length > 0 && (
        <ul class="games">{kept.slice(page * PAGE, (page + 1) * PAGE).map((battle) => row(battle))}</ul>
      )}
      <div class="actions">
        {turn(-1, "Earlier")}
        <label class="faint">
          Page{" "}
          <input
            type="number"
            min={1}
            max={Math.ceil(kept.length / PAGE)}
            value={page + 1}
            onChange={({ currentTarget: { valueAsNumber, validity } }) =>
              validity.valid && valueAsNumber > 0 && setShown({ ...shown, page: valueAsNumber - 1 })
            }
          />
          {` of ${Math.max(1, Math.ceil(kept.length / PAGE))}`}
        </label>
        {turn(1, "Later")}
      </div>
    </section>
  );
}
