import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { titled, without } from "../common/words";
import { corners } from "../map/footprint";
import { bounds, clamp, grown, middle } from "../map/geometry";
import { Alternative, usePreviews } from "../panel/Alternative";
import type { Choice, Token } from "../wire";
import { useTable } from "./context";

const MARGIN = 8;

function Offered({ choices, target }: { choices: Choice[]; target: Token }): JSX.Element {
  const { hand, camera } = useTable();
  const element = useRef<HTMLElement>(null);
  const previews = usePreviews(choices.map(({ action }) => action));
  const pinned = hand.choosing.value;
  const [width, height] = camera.size.value;
  const boxOf = (token: Token) => grown(bounds(corners(token).map((at) => camera.inWindow(at))), 18);
  const [there, here] = [
    boxOf(target),
    boxOf(hand.tokens.value.get(hand.selection.value[0] ?? -1) ?? target),
  ];

  // It goes beyond the target if there is room, or else behind the unit, so that both stay in sight.
  useLayoutEffect(() => {
    if (!element.current) return;
    const { offsetWidth: across, offsetHeight: down, style } = element.current;
    const [above, below] = [Math.min(there.top, here.top) - down, Math.max(there.bottom, here.bottom)];
    const sites = there.top < here.top ? [above, below, there.bottom] : [below, above, there.top - down];
    const top = sites.find((y) => y >= MARGIN && y + down <= height - MARGIN) ?? height - down - MARGIN;
    style.top = `${top}px`;
    style.left = `${clamp(middle(there)[0] - across / 2, MARGIN, width - across - MARGIN)}px`;
  });

  const take = (choice: Choice, nth: number): void => {
    if (previews[nth] && matchMedia("(hover: hover)").matches) void hand.give(choice.action);
    else hand.order(choice, false);
  };
  return (
    <section ref={element} class={pinned ? "offers pinned" : "offers"} aria-label="Orders against it">
      <h2>
        {titled(target)}
        {!pinned && <span class="faint">Click it to choose</span>}
      </h2>
      <div>
        {choices.map((choice, nth) => (
          <Alternative
            key={choice.label}
            label={without(choice.label, target.name)}
            preview={previews[nth]}
            onClick={() => take(choice, nth)}
            onWeigh={(on) => hand.weigh(on ? choice : undefined)}
          >
            <kbd>{nth + 1}</kbd>
          </Alternative>
        ))}
      </div>
    </section>
  );
}

/** The several orders that could be given against the enemy that is pointed at, side by side. */
export function Offers(): JSX.Element | null {
  const { hand } = useTable();
  const choices = hand.offers.value;
  const target = hand.tokens.value.get(hand.pointed.value ?? -1);
  return target && choices.length ? <Offered choices={choices} target={target} /> : null;
}
