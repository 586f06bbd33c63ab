import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Objectives } from "../map/Objectives";
import { Terrain } from "../map/Terrain";
import { useTable } from "./context";
import { press } from "./keys";
import { Pieces } from "./Pieces";
import { Instruments, Plans } from "./Plans";
import { Pointers } from "./Pointers";
import { Smoke } from "./Smoke";
import { Zones } from "./Zones";

function Stars(): JSX.Element {
  const { game, playback, camera } = useTable();
  // The history does not say who held what, and a replay must not show today's holders.
  const { objectives } = playback.view.value.standing;
  const holders = playback.replaying.value ? objectives.map(() => null) : objectives;
  return <Objectives scenario={game.scenario} holders={holders} lens={camera.lens.value} />;
}

/** The map and all that is on it. Each SVG is a layer of its own, so a moving ghost redraws no trees. */
export function Board(): JSX.Element {
  const table = useTable();
  const { camera, game, hand } = table;
  const element = useRef<HTMLElement>(null);
  const pointers = useMemo(() => new Pointers(table), [table]);

  useLayoutEffect(() => {
    const board = element.current;
    if (!board) return undefined;
    const observer = new ResizeObserver(() => {
      camera.size.value = [board.clientWidth, board.clientHeight];
    });
    observer.observe(board);
    return () => observer.disconnect();
  }, [camera]);

  useEffect(() => {
    const listen = (event: KeyboardEvent): void => press(table, pointers, event);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [table, pointers]);

  const marking = hand.picking.value || (hand.tool.value && hand.tool.value !== "override");
  return (
    <section
      ref={element}
      class={marking ? "board marking" : "board"}
      aria-label="The table"
      onPointerDown={pointers.onPointerDown}
      onPointerMove={pointers.onPointerMove}
      onPointerUp={pointers.onPointerUp}
      onPointerCancel={pointers.onPointerCancel}
      onPointerLeave={pointers.onPointerLeave}
      onContextMenu={pointers.onContextMenu}
      onWheel={pointers.onWheel}
    >
      <div class="stage" style={camera.style}>
        <Terrain ground={game.scenario} tokens={game.setting.tokens} sheet={camera.sheet.value} />
        <svg class="zones" aria-hidden="true">
          <Zones />
        </svg>
        <svg class="pieces" aria-label="Stands and objectives">
          <Stars />
          <Pieces />
        </svg>
        <svg class="plans" aria-hidden="true">
          <Smoke />
          <Plans />
          <Instruments />
        </svg>
      </div>
    </section>
  );
}
