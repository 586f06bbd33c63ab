import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { RuleChip, Said, useUnit } from "../common/Book";
import { IconButton } from "../common/Icon";
import { round } from "../common/measure";
import { capital, stopped } from "../common/words";
import { shortfall } from "../game/Hand";
import { deals, keyOf } from "../game/history";
import { groundAt } from "../map/ground";
import { centreOf } from "../map/sheet";
import { Sentence, Thrown } from "../panel/Working";
import { useTable } from "./context";
import { Proposed } from "./Rewinding";

// What is laid over the edges of the map.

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

/** A caption is far enough from a stand at so many pixels. */
const ROOM = 70;

/** The scene that is being played back, or for a moment the player's own shot, in words and dice. */
export function Caption(): JSX.Element | null {
  const { playback, hand, camera } = useTable();
  const element = useRef<HTMLDivElement>(null);
  const scene = playback.shown.value;
  const passing = !playback.scene.value;

  // It keeps out of the way of the stands that it tells of: below them, above them or between them.
  useLayoutEffect(() => {
    if (!element.current || !scene) return;
    const { offsetHeight: down, style } = element.current;
    const height = camera.size.peek()[1];
    const stands = scene.flatMap(({ units }) => units.flatMap((unit) => hand.tokens.peek().get(unit) ?? []));
    const levels = stands.map(({ pose }) => camera.inWindow(centreOf(pose))[1]);
    const clearance = (top: number): number =>
      Math.min(ROOM, ...levels.map((level) => Math.max(top - level, level - top - down)));
    const sites = [height - down - 44, 56, (height - down) / 2];
    style.top = `${sites.reduce((best, top) => (clearance(top) > clearance(best) ? top : best))}px`;
  }, [scene]);

  if (!scene) return null;
  const tests = passing ? [] : scene.filter((event) => event.kind === "test");
  const told = tests.length > 1 ? tests : scene.slice(0, scene[0]?.kind === "move" && !passing ? 1 : 3);
  return (
    <div ref={element} key={keyOf(scene)} class={passing ? "caption passing" : "caption"}>
      {told.map((event, nth) => (
        <p key={nth}>
          <Sentence event={event} /> {!deals(event, playback.view.value.cards) && <Thrown event={event} />}
        </p>
      ))}
      {tests.length < 2 && scene.length > told.length && (
        <p class="faint">and {scene.length - told.length} more</p>
      )}
    </div>
  );
}

export function Notices(): JSX.Element {
  const { game, hand } = useTable();
  const notice = game.notice.value ?? (hand.plan.value ? shortfall(hand.preview.value) : null);
  const { stalled } = game.state.value;
  const dismiss = (): void => {
    game.notice.value = null;
  };
  return (
    <div class="notices" role="alert">
      {game.offline.value && (
        <p class="notice bad">
          The connection to Linstock is lost. Every move so far is saved. Trying again…
        </p>
      )}
      <Proposed />
      {stalled && <p class="notice bad">The game cannot go on, through a fault in Linstock: {stalled}</p>}
      {notice && (
        <p class={`notice ${notice.tone}`}>
          <span>
            <Said text={stopped(notice.text)} /> <RuleChip rule={notice.rule} named />
          </span>
          {game.notice.value && (
            <button type="button" class="quiet close" aria-label="Dismiss" onClick={dismiss}>
              ×
            </button>
          )}
        </p>
      )}
    </div>
  );
}
