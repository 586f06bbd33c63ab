import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { Switch } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { units, type Yardstick } from "../common/measure";
import { preferences } from "../common/memory";
import { Export } from "../game/Export";
import { useTable } from "../table/context";

const PACES: [number, string][] = [
  [1.7, "Slow"],
  [1, "Steady"],
  [0.45, "Quick"],
  [0, "Not at all"],
];

const setter =
  <Value,>(preference: Signal<Value>) =>
  (value: Value): void => {
    preference.value = value;
  };

export function Settings({ onClose }: { onClose: () => void }): JSX.Element {
  const { game } = useTable();
  const { yardstick, pace, sight, counsel, curtain, facing } = preferences;
  const { typed_dice, can_override } = game.state.value;
  return (
    <Dialog title="Settings" class="small" onClose={onClose}>
      <div class="fields">
        <label class="field-row">
          Measure in
          <select onChange={({ currentTarget }) => setter(yardstick)(currentTarget.value as Yardstick)}>
            {Object.entries(units(game.scenario.measure)).map(([key, unit]) => (
              <option key={key} value={key} selected={key === yardstick.value}>
                {unit.name}
              </option>
            ))}
          </select>
        </label>
        <label class="field-row">
          Play back the other side
          <select
            value={pace.value}
            onChange={({ currentTarget }) => setter(pace)(Number(currentTarget.value))}
          >
            {PACES.map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <Switch on={sight.value} onChange={setter(sight)}>
          Shade what the selected stand cannot see
        </Switch>
        <Switch on={counsel.value} onChange={setter(counsel)}>
          My general is the veteran, who thinks before he suggests or leads
        </Switch>
        {game.hotSeat && (
          <>
            <Switch on={curtain.value} onChange={setter(curtain)}>
              Hide the table between players while there are secrets
            </Switch>
            <Switch on={facing.value} onChange={setter(facing)}>
              Turn the table to face a player for his whole turn
            </Switch>
          </>
        )}
        {(can_override || typed_dice) && (
          <Switch on={typed_dice} onChange={(on) => game.change("typed-dice", { on })}>
            I roll my own dice
          </Switch>
        )}
      </div>
      <h3>This game</h3>
      <div class="field-row">
        Every action is saved as it is made.
        <Export id={game.id} shared={game.state.value.shared} />
      </div>
    </Dialog>
  );
}
