import type { JSX } from "preact";
import { useUnit } from "../common/Book";
import { round } from "../common/measure";
import { capital } from "../common/words";
import { groundAt } from "../map/ground";
import { useTable } from "./context";

// What is lettered in the corners of the map.

export function GroundName(): JSX.Element | null {
  const { pointer, game } = useTable();
  const words = pointer.value && groundAt(game.scenario.terrain, pointer.value);
  return words ? <p class="ground-name">{capital(words)}</p> : null;
}

const LONGEST_BAR = 170;

export function ScaleBar(): JSX.Element {
  const { camera, game } = useTable();
  const unit = useUnit();
  const zoom = camera.zoom.value;
  const shown = round((Math.min(LONGEST_BAR, camera.size.value[0] / 5 || 1) / zoom) * unit.perInch);
  const inches = shown / unit.perInch;
  const yards = game.scenario.measure.yards_per_inch;
  return (
    <div class="scale-bar" style={{ width: `${inches * zoom}px` }}>
      <span>
        {Number(shown.toFixed(2))}
        {unit.mark}
        {yards && yards !== unit.perInch && <i> · {Math.round(inches * yards)} yards</i>}
      </span>
    </div>
  );
}
