import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Link } from "../common/address";
import { Swatch } from "../common/bits";
import { IconButton } from "../common/Icon";
import { capital, coatOf, turnOf } from "../common/words";
import { ChatButton } from "../friends/Chat";
import { chapters } from "../game/history";
import { PlayingCard } from "../panel/Deck";
import { type Leaf, useTable } from "./context";

const LEAVES: [Leaf, string][] = [
  ["briefing", "Briefing"],
  ["roster", "Roster"],
  ["rules", "Rules"],
  ["primer", "Help"],
  ["settings", "Settings"],
];

function Menu(): JSX.Element {
  const table = useTable();
  const [open, setOpen] = useState(false);
  const item = (label: string, act: () => void): JSX.Element => {
    const choose = (): void => {
      setOpen(false);
      act();
    };
    return (
      <button key={label} type="button" onClick={choose}>
        {label}
      </button>
    );
  };
  const replay = (): void => {
    const { beats, state } = table.game.position.value;
    const told = chapters(beats).filter(({ from, to }) =>
      beats.slice(from, to).some((one) => one.tokens.length),
    );
    table.playback.seek(state.result ? 1 : (told.at(-1)?.from ?? 1));
  };
  return (
    <>
      <IconButton icon="menu" label="Menu" class="menu" pressed={open} onClick={() => setOpen(!open)} />
      <nav class={open ? "open" : ""} aria-label="Game">
        {table.tutor?.hidden.value && item("Guide", () => table.tutor?.hide(false))}
        {item("Replay", replay)}
        {LEAVES.map(([leaf, label]) => item(label, () => table.open(leaf)))}
        <Link to="/">Battles</Link>
      </nav>
    </>
  );
}

export function Header(): JSX.Element {
  const { game, playback } = useTable();
  const { scenario } = game;
  const clock = playback.clock.value;
  const { phases } = playback.view.value;
  const over = playback.live.value && game.state.value.result;
  const steps = phases.includes(clock.phase) ? phases : [clock.phase];
  return (
    <header class={`masthead ${coatOf(scenario, clock.side)}`}>
      <h1>
        {scenario.title}
        {scenario.date && <span class="date">, {scenario.date}</span>}
      </h1>
      <p class="clock">
        {turnOf(clock)}
        {clock.side !== null && !over && (
          <span>
            <Swatch scenario={scenario} side={clock.side} />
            {scenario.sides[clock.side].name}
          </span>
        )}
      </p>
      {clock.card && !over && <PlayingCard key={clock.card} face={clock.card} side={clock.side} />}
      <ol class="phases" aria-label="Phases">
        {(over ? ["The battle is over"] : steps).map((phase) => (
          <li key={phase} aria-current={over || phase === clock.phase ? "step" : undefined}>
            {capital(phase)}
          </li>
        ))}
      </ol>
      {game.friendly && <ChatButton party={game.party} />}
      <Menu />
    </header>
  );
}
