import type { JSX } from "preact";
import { Switch } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { unitOf, units, type Yardstick } from "../common/measure";
import { preferences } from "../common/memory";
import { Lessons } from "../dialogs/Primer";
import { useClerk } from "./Clerk";

const LINES = [
  [
    "12 fires 31 7 woods",
    "Unit, order, target, and then the range and anything else. A few letters of a word will do.",
  ],
  ["12 f", "The same target as last time, with the situation filled in."],
  ["12-14 move 6", "Several units at once. Add back, left or right; or wheel 45 left, about, column."],
  ["12 moves 6 woods at 2 for 3", "Ground that begins after 2 and lasts for 3."],
  ["6 2 5", "Dice, or 625. Enter alone has the rest of them rolled."],
  ["all but 14", "For a list of units. Also none, 12 13, y and n. Leaders are L1, L2, or their names."],
  ["done", "Ends the phase, and starts its tests and bookkeeping."],
];

const PLAYERS_LINES = [
  ["undo", "Takes back your last entry, if no die has been rolled since. The umpire can mend any other."],
];

const UMPIRES_LINES = [
  ["rest", "Accepts what is shown for this question, and each one after it."],
  ["12 set", "Overrules a unit's values, as its roster line can."],
  ["undo", "Takes back the last entry. To mend an earlier one, click it in the journal."],
  ["stop", "Gives a verdict as things stand."],
];

export function Help({ onClose }: { onClose: () => void }): JSX.Element {
  const clerk = useClerk();
  const { measure } = clerk.scenario;
  const { yardstick } = preferences;
  const choose = (to: string): void => {
    yardstick.value = to as Yardstick;
  };
  return (
    <Dialog title="Umpiring" class="tall" onClose={onClose}>
      <div class="fields">
        <label class="field-row">
          Measure in
          <select onChange={({ currentTarget }) => choose(currentTarget.value)}>
            {Object.entries(units(measure)).map(([key, unit]) => (
              <option key={key} value={key} selected={unit.name === unitOf(measure, yardstick.value).name}>
                {unit.name}
              </option>
            ))}
          </select>
        </label>
        {clerk.umpiring && (
          <Switch on={!clerk.desk.value.typed_dice} onChange={(on) => clerk.say(on ? "auto" : "manual")}>
            Linstock rolls every die without asking
          </Switch>
        )}
      </div>
      <dl class="lines">
        {[...LINES, ...(clerk.umpiring ? UMPIRES_LINES : PLAYERS_LINES)].map(([line, meaning]) => (
          <div key={line}>
            <dt>
              <code>{line}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="faint">Tab completes a word, ↑ brings back the last line, and Esc clears it.</p>
      <details class="primer">
        <summary>How {clerk.setting.about.title} works</summary>
        <Lessons about={clerk.setting.about} />
      </details>
    </Dialog>
  );
}
