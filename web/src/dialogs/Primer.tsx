import type { ComponentChildren, JSX } from "preact";
import { RuleChip, Said } from "../common/Book";
import { Swatch } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { coatOf } from "../common/words";
import { chargeOf } from "../friends/roles";
import { hasTab, labelOf } from "../map/label";
import { Figure, Markers } from "../map/Stand";
import { useTable } from "../table/context";
import { KEYS } from "../table/keys";
import type { About, Token } from "../wire";

const SCALE = 27;

/** One of the player's own stands, with its parts named. */
function Specimen(): JSX.Element | null {
  const { game } = useTable();
  const troops = game.state.value.view.tokens.filter(
    ({ side, number }) => side === game.side.value && number,
  );
  const token = troops.find(({ symbol }) => symbol.startsWith("infantry")) ?? troops[0];
  if (!token) return null;
  const tabbed = hasTab(token, SCALE);
  const shown: Token = tabbed
    ? {
        ...token,
        stand: { width: 1, depth: 1 },
        stands: [
          [-1, 0.3],
          [0, 0.3],
          [1, 0.3],
        ],
        strength: 3,
        full_strength: 4,
      }
    : { ...token, stand: { width: 3, depth: 1.5 }, stands: [] };
  const drawn = {
    token: { ...shown, badges: [], turns: [], outline: undefined, hidden: false },
    scale: SCALE,
    angle: 0,
  };
  const label = labelOf(drawn.token, SCALE);
  const [x, y] = label.at;
  return (
    <svg class={`specimen ${coatOf(game.scenario, token.side)}`} viewBox="-105 -46 210 92" role="img">
      <title>
        A unit has its number and strength at the rear, and its arm and a facing mark at the front
      </title>
      <Figure {...drawn} />
      <Markers {...drawn} />
      <path class="leader" d={`M-44 ${y}h-10M${x + label.width / 2 + 3} ${y}H54M44-12h10M-7-27l-12-6`} />
      <text x={-57} y={y + 4} text-anchor="end">
        number
      </text>
      <text x={57} y={y + 4}>
        strength
      </text>
      <text x={57} y={-8}>
        arm
      </text>
      <text x={-22} y={-31} text-anchor="end">
        front
      </text>
    </svg>
  );
}

export function Lessons({ about, children }: { about: About; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="lessons">
      {about.primer.map(({ title, text, rule }) => (
        <section key={title}>
          <h4>{title}</h4>
          <p>
            <Said text={text} /> <RuleChip rule={rule} />
          </p>
        </section>
      ))}
      {children}
    </div>
  );
}

/** How this game works, on one screen. */
export function Primer({ onClose }: { onClose: () => void }): JSX.Element {
  const { game } = useTable();
  const { scenario, about, rules } = game.setting;
  const side = game.side.value;
  const charge = chargeOf(game.party.cast.value, game.party.holder.value);
  const play = (
    <button type="button" class="primary" onClick={onClose}>
      To the table
    </button>
  );
  return (
    <Dialog title={`How ${about.title} works`} class="wide" onClose={onClose} buttons={play}>
      <div class="orders">
        <div>
          <h3>
            {!game.spectator && <Swatch scenario={scenario} side={side} />}
            {game.spectator
              ? "You are watching"
              : `You lead the ${scenario.sides[side].name}${charge && `: ${charge}`}`}
          </h3>
          <p>{(!game.spectator && scenario.sides[side].briefing) || scenario.summary}</p>
        </div>
        <Specimen />
      </div>
      <Lessons about={about}>
        {rules.some(({ origin }) => origin === "user") && (
          <section>
            <h4>House rules</h4>
            <p>This game changes some numbers. Those on this page are the usual ones; each rule has yours.</p>
          </section>
        )}
        <section>
          <h4>At the table</h4>
          <p>
            Drag a unit, or tap it and then a place. Select one and point at an enemy for its orders and their
            odds. If in doubt, press <b>Suggest</b>. Any small label opens its rule.
          </p>
        </section>
      </Lessons>
      <details>
        <summary>Keys</summary>
        <dl class="keys">
          {KEYS.map(([keys, use]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{use}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Dialog>
  );
}
