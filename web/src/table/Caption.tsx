import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { deals, keyOf } from "../game/history";
import { centreOf } from "../map/sheet";
import { Sentence, Thrown } from "../panel/Working";
import { useTable } from "./context";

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
