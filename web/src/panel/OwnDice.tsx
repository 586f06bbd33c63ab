import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { RuleChip, Said } from "../common/Book";
import { Die } from "../common/Die";
import { submitted } from "../common/submitted";
import { useTable } from "../table/context";
import type { DiceRequest } from "../wire";
import { diceWords, readDice } from "./answers";
import { Entry } from "./Dispatches";
import { Workings } from "./Working";

/** Past this, as with a pack of cards, the faces are only typed. */
const MOST_FACE_BUTTONS = 20;

/** Dice that the player rolls on their own table. */
export function OwnDice({ request }: { request: DiceRequest }): JSX.Element {
  const { game } = useTable();
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // On a phone the keyboard would cover the buttons.
    if (matchMedia("(hover: hover)").matches) input.current?.focus();
  }, []);
  const faces = [...new Set(request.faces)];
  const dice = readDice(text, faces);
  const left = request.count - (dice?.length ?? 0);
  const send = (): unknown => dice && !left && game.act({ type: "answer", values: { dice } });
  const tap = (face: number): unknown =>
    request.count === 1
      ? game.act({ type: "answer", values: { dice: [face] } })
      : setText(`${text} ${face}`.trim());
  const state = !dice
    ? `A die shows one of ${faces.join(", ")}.`
    : left
      ? `${Math.abs(left)} ${left > 0 ? "more" : "too many"}`
      : "All in.";
  return (
    <form class="question" onSubmit={submitted(send)}>
      <h2>Roll {diceWords(request.count, request.faces)}</h2>
      <p>
        <Said text={request.purpose} /> <RuleChip rule={request.rule} named />
      </p>
      <label class="field-row">
        Your dice
        <input
          ref={input}
          inputMode="numeric"
          autocomplete="off"
          value={text}
          aria-invalid={!dice}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <div class="faces">
        {faces.length <= MOST_FACE_BUTTONS &&
          faces.map((face) => (
            <button key={face} type="button" disabled={left <= 0} onClick={() => tap(face)}>
              <Die face={face} sides={request.faces.length} />
            </button>
          ))}
      </div>
      <div class="actions">
        <button type="submit" class="primary" disabled={!dice || left !== 0}>
          Use these dice
        </button>
        <span class={dice ? "faint" : "over"}>{state}</span>
      </div>
      <Workings lines={request.working} />
      <ul class="told">
        {request.so_far.map((event, nth) => (
          <Entry key={nth} event={event} />
        ))}
      </ul>
    </form>
  );
}
