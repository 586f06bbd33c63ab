import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Said } from "../common/Book";
import { Swatch, Switch } from "../common/bits";
import { Confirm, Dialog } from "../common/Dialog";
import { preferences } from "../common/memory";
import { ABSENCES, capital, SIDES } from "../common/words";
import { Badges } from "../panel/Selected";
import { Pips, Tracks } from "../panel/Tracks";
import { useTable } from "../table/context";
import type { CommandId, UnitCard } from "../wire";

function Row({ card }: { card: UnitCard }): JSX.Element {
  const table = useTable();
  const find = (): void => {
    table.open(null);
    table.find(card.unit);
  };
  return (
    <tr class={card.presence}>
      <td class="numeral">{card.number ?? "⚑"}</td>
      <td>
        <button type="button" class="cite" onClick={find}>
          <b>{card.name}</b>
        </button>{" "}
        <em>{ABSENCES[card.presence]}</em>
        <div class="faint">
          <Said text={card.summary} /> <Badges token={table.hand.tokens.value.get(card.unit)} />
        </div>
        <div class="faint">
          <Said text={card.facts.map(({ label, value }) => `${label} ${value}`.trim()).join(" · ")} />
        </div>
        {card.presence !== "lost" && <Tracks tracks={card.tracks} />}
      </td>
      <td>
        {card.strength_unknown ? (
          <span class="pips" role="img" aria-label={`strength unknown, of ${card.full_strength}`}>
            ? of {card.full_strength}
          </span>
        ) : (
          <Pips label="strength" value={card.strength} limit={card.full_strength} />
        )}
      </td>
    </tr>
  );
}

type CommandProps = { command: CommandId; cards: UnitCard[]; hand?: (on: boolean) => void };

function Command({ command, cards, hand }: CommandProps): JSX.Element {
  const { game } = useTable();
  const { delegated, intentions } = game.state.value;
  const intention = intentions.find((one) => one.command === command);
  const name = game.scenario.commands[command]?.name;
  return (
    <section class="command" aria-label={name}>
      <header>
        <h4>{name}</h4>
        {hand && (
          <Switch on={delegated.some((one) => one.command === command)} onChange={hand}>
            Computer leads
          </Switch>
        )}
      </header>
      {intention && <p class="intention">{capital(intention.text)}.</p>}
      <table>
        <tbody>
          {cards.map((card) => (
            <Row key={card.unit} card={card} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** Both orders of battle. Here a command is handed to the computer, and taken back. */
export function Roster({ onClose }: { onClose: () => void }): JSX.Element {
  const { game, playback } = useTable();
  const { scenario } = game;
  const { units } = playback.view.value;
  const { seats, seat, delegated, result } = game.state.value;
  const [leaving, setLeaving] = useState(false);
  const own =
    result || seat === null
      ? []
      : (seats[seat]?.commands ??
        scenario.commands.flatMap(({ side }, nth) => (side === game.side.value ? [nth] : [])));
  const kept = units.filter(
    ({ command, presence }) =>
      presence !== "lost" &&
      presence !== "departed" &&
      own.includes(command) &&
      !delegated.some((one) => one.command === command),
  );
  const deputy = preferences.counsel.value ? "veteran" : "regular";
  const hand = (command: CommandId, on: boolean): void => {
    if (on && kept.every((card) => card.command === command)) setLeaving(true);
    else void game.change("delegate", { commands: [command], general: on ? deputy : null });
  };
  const leave = (): void => {
    onClose();
    void game.change("delegate", { commands: own, general: deputy });
  };
  const whole = seats[seat ?? -1]?.commands ? "all your commands" : "the whole army";
  const resume = (): void => {
    onClose();
    void game.change("delegate", { commands: own, general: null });
  };
  const all =
    kept.length > 0 ? (
      <button type="button" onClick={() => setLeaving(true)}>
        Hand {whole} to the computer
      </button>
    ) : (
      own.length > 0 && (
        <button type="button" onClick={resume}>
          Take {whole} back
        </button>
      )
    );
  return (
    <Dialog title="Roster" class="wide tall" onClose={onClose} buttons={all}>
      <div class="armies">
        {(game.side.value ? SIDES.toReversed() : SIDES).map((side) => (
          <div key={side}>
            <h3>
              <Swatch scenario={scenario} side={side} />
              {scenario.sides[side].name}
            </h3>
            {scenario.commands.map((_, command) => {
              const cards = units.filter((card) => card.command === command && card.side === side);
              const mine = own.includes(command) ? (on: boolean) => hand(command, on) : undefined;
              return (
                cards.length > 0 && <Command key={command} command={command} cards={cards} hand={mine} />
              );
            })}
          </div>
        ))}
      </div>
      {leaving && (
        <Confirm
          title={`Hand over ${whole}?`}
          text="With nothing left for you to decide, the computer will not stop to ask. Against another general it fights on to the verdict, and you watch."
          yes="Hand it over"
          no="Keep command"
          onYes={leave}
          onNo={() => setLeaving(false)}
        />
      )}
    </Dialog>
  );
}
