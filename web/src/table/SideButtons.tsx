import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Said } from "../common/Book";
import { Confirm } from "../common/Dialog";
import { recall, remember } from "../common/memory";
import type { Choice, Decision } from "../wire";
import { useTable } from "./context";

/** The buttons for the whole side. The last ends the decision, after any warning that is still wanted. */
export function SideButtons({ decision }: { decision: Decision }): JSX.Element {
  const { game, hand } = useTable();
  const [warned, setWarned] = useState<Choice | null>(null);
  const last = decision.buttons.at(-1);
  const unwarned = recall<string[]>(`unwarned.${game.id}`) ?? [];
  const warning = !unwarned.includes(last?.label ?? "") && decision.warning;
  const obey = (choice: Choice): void => {
    setWarned(null);
    if (choice.refusal) game.notice.value = choice.refusal;
    else void game.act(choice.action);
  };
  const obeyAlways = (choice: Choice): void => {
    remember(`unwarned.${game.id}`, [...unwarned, choice.label]);
    obey(choice);
  };
  return (
    <>
      {decision.buttons.map((choice) => (
        <button
          key={choice.label}
          type="button"
          class={choice === last && !decision.form && !game.state.value.dice ? "primary ending" : ""}
          aria-disabled={Boolean(choice.refusal)}
          onClick={() => (choice === last && warning ? setWarned(choice) : obey(choice))}
          onMouseEnter={() => choice !== last && hand.weigh(choice)}
          onMouseLeave={() => hand.weigh(undefined)}
        >
          <Said text={choice.label} />
        </button>
      ))}
      {warned && warning && (
        <Confirm
          title={`${warned.label}?`}
          text={warning}
          yes={warned.label}
          no="Not yet"
          onYes={() => obey(warned)}
          onNo={() => setWarned(null)}
        >
          <button type="button" class="link" onClick={() => obeyAlways(warned)}>
            {warned.label}, and do not ask again in this game
          </button>
        </Confirm>
      )}
    </>
  );
}
