import type { JSX } from "preact";
import { IconButton } from "../common/Icon";
import { useTable } from "./context";
import { Zoom } from "./Zoom";

export function Tools(): JSX.Element {
  const table = useTable();
  const { camera, hand, game } = table;
  const tool = hand.tool.value;
  return (
    <div class="tools" role="toolbar" aria-label="Map tools" aria-orientation="vertical">
      <Zoom camera={camera} />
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
