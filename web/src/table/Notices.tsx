import type { JSX } from "preact";
import { RuleChip, Said } from "../common/Book";
import { stopped } from "../common/words";
import { shortfall } from "../game/Hand";
import { useTable } from "./context";
import { Proposed } from "./Rewinding";

/** Refusals, requests and faults, over the top of the map. */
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
