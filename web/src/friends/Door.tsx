import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { failure, Seat } from "../api";
import { dropFragment } from "../common/address";
import { Swatch } from "../common/bits";
import { Room } from "../common/Room";
import { useAnswer } from "../common/useAnswer";
import { namesOf } from "../common/words";
import { heldTokens, ownToken, takePlace } from "../game/seats";
import { Miniature } from "../map/Miniature";
import type { Company, Holder, Setting } from "../wire";
import { Naming } from "./Naming";
import { type Cast, chargeOf, givenName, roleOf } from "./roles";
import { Shut } from "./Shut";

type Arrival = {
  seat: Seat;
  holder: Holder;
  setting: Setting;
  cast: Cast;
  company: Company;
  /** Another place that this browser has at the same game. */
  held: Holder | null;
};

async function arrive(id: string, umpired: boolean, token: string): Promise<Arrival> {
  const seat = new Seat(id, token);
  const own = ownToken(id);
  const [{ holder, seats }, setting, company] = await Promise.all([
    seat.glance(umpired),
    seat.setting(),
    seat.company(),
  ]);
  const { scenario } = setting;
  const before =
    own && !heldTokens(id).includes(token)
      ? await new Seat(id, own).glance(umpired).catch((thrown) => {
          if (failure(thrown).status !== 401) throw thrown;
        })
      : undefined;
  const cast = { sides: namesOf(scenario), seats, commands: scenario.commands };
  return {
    seat,
    holder,
    setting,
    cast,
    company,
    held: before && before.holder !== holder ? before.holder : null,
  };
}

function Welcome({ arrival, enter }: { arrival: Arrival; enter: () => void }): JSX.Element {
  const { seat, holder, setting, cast } = arrival;
  const { scenario, tokens } = setting;
  const side = cast.seats[Number(holder)]?.side ?? 0;
  const charge = chargeOf(cast, holder);
  return (
    <Room title={scenario.title}>
      <p class="faint">{[scenario.date, scenario.summary].filter(Boolean).join(" · ")}</p>
      <p class="reason">
        <Swatch scenario={scenario} side={side} />
        You are invited to lead {charge ? `${charge}, for the` : "the"} <b>{cast.sides[side]}</b>.
      </p>
      <Naming seat={seat} onNamed={enter}>
        <button type="submit" class="primary">
          Take my seat
        </button>
      </Naming>
      <p class="faint">
        The name is for the other players, and may be left blank. Keep your link: it is your seat.
      </p>
      {tokens.length > 0 && <Miniature scenario={scenario} tokens={tokens} crop={4 / 3} />}
    </Room>
  );
}

type Props = { id: string; umpired: boolean; children: JSX.Element };

function Invited({ id, umpired, token, children }: Props & { token: string }): JSX.Element {
  const [inside, setInside] = useState(false);
  const [moving, setMoving] = useState(false);
  const stay = (): void => {
    dropFragment();
    setInside(true);
  };
  const enter = (): void => {
    if (!heldTokens(id).includes(token)) takePlace(id, token);
    stay();
  };
  const isStranger = ({ holder, company }: Arrival): boolean =>
    typeof holder === "number" && !givenName(company, holder) && !heldTokens(id).includes(token);
  const { value: arrival, error } = useAnswer(async () => {
    const come = await arrive(id, umpired, token);
    if (come.held === null && !isStranger(come)) enter();
    return come;
  }, []);
  const back = (
    <button type="button" class="primary" onClick={stay}>
      Keep my own place
    </button>
  );
  if (inside) return children;
  if (!arrival) {
    const elsewhere = error?.status === 401 && ownToken(id) && ownToken(id) !== token;
    return error ? <Shut fault={error}>{elsewhere && back}</Shut> : <Room title="Opening your link…" />;
  }
  if (arrival.held === null || moving) return <Welcome arrival={arrival} enter={enter} />;
  return (
    <Room title="This link is for somebody else">
      <p>
        It is the link for <b>{roleOf(arrival.cast, arrival.holder)}</b>, and your place at{" "}
        {arrival.setting.scenario.title} is <b>{roleOf(arrival.cast, arrival.held)}</b>. A browser has only
        one place at a game.
      </p>
      <div class="actions">
        {back}
        <button type="button" onClick={() => (isStranger(arrival) ? setMoving(true) : enter())}>
          Give mine up, and take this one
        </button>
      </div>
    </Room>
  );
}

/** The way in to a game. A link's token is checked and kept before the game is opened with it. */
export function Door(props: Props): JSX.Element {
  // Messengers add a sentence's full stop to a link.
  const [token] = useState(/^#([\w-]+)/.exec(location.hash)?.[1]);
  return token ? <Invited {...props} token={token} /> : props.children;
}
