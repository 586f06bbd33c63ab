import type { JSX } from "preact";
import { IconButton } from "../common/Icon";
import { useTable } from "./context";

export function Tools(): JSX.Element {
  const table = useTable();
  const { camera, hand, game } = table;
  const tool = hand.tool.value;
  return (
    <div class="tools" role="toolbar" aria-label="Map tools" aria-orientation="vertical">
      <div class="for-mouse">
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(1.35)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / 1.35)} />
      </div>
      <div>
        <IconButton icon="frame" label="Show the armies" onClick={() => table.showArmies()} />
        <IconButton icon="table" label="Show the whole table" onClick={() => camera.showTable()} />
        <IconButton icon="turn" label="Turn the table" onClick={() => table.turn()} />
      </div>
      <div>
        <IconButton icon="ruler" label="Ruler" pressed={tool === "ruler"} onClick={() => hand.use("ruler")} />
        <IconButton
          icon="box"
          label="Select several"
          pressed={tool === "box"}
          onClick={() => hand.use("box")}
        />
        {game.friendly && !game.spectator && (
          <IconButton
            icon="ping"
            label="Point out a place"
            pressed={tool === "ping"}
            onClick={() => hand.use("ping")}
          />
        )}
        {game.state.value.can_override && (
          <IconButton
            icon="pen"
            label="Override the rules"
            pressed={tool === "override"}
            onClick={() => hand.use("override")}
          />
        )}
      </div>
    </div>
  );
}
