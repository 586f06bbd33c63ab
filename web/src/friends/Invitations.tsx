import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { api, failure } from "../api";
import { go, reopen } from "../common/address";
import { Problem } from "../common/bits";
import { Confirm, Dialog } from "../common/Dialog";
import { useAnswer } from "../common/useAnswer";
import { addressOf, ownToken, placeAt, takePlace } from "../game/seats";
import type { Company, Holder } from "../wire";
import { inviting, linksOf, linkTo, reissue } from "./links";
import { Pass, Reach } from "./Pass";
import { type Cast, chargeOf, givenName, nameOf, roleOf } from "./roles";

/** How often to ask who has joined where no socket tells, in milliseconds. */
const GLANCE = 3000;

const DEPOSED = "Linstock has been started again. Open the host's link that it printed, and try once more.";

function attendance(company: Company | undefined, holder: Holder): string {
  if (!company) return "";
  if (holder === "watcher") return company.watchers ? `${company.watchers} watching` : "";
  if (holder === "umpire") return company.umpire ? "Here" : "";
  const name = givenName(company, holder);
  if (company.seats[holder]?.connected) return name ? `${name} is here` : "Here";
  return name ? `${name} has joined` : "Not here yet";
}

const NOTES: Partial<Record<Holder, string>> = {
  watcher: "Any number may watch. They see only what both sides may.",
  umpire: "It shows both sides' secrets.",
};

type Props = {
  id: string;
  umpired: boolean;
  cast: Cast;
  /** Left out where the game is not open. */
  company?: Company | null;
  children?: ComponentChildren;
};

/** The host's leaf of links, one for each person. */
export function Invitations({ id, umpired, cast, company: live, children }: Props): JSX.Element {
  const [scanned, setScanned] = useState<Holder | null>(null);
  const [lost, setLost] = useState<Holder | null>(null);
  const [absentee, setAbsentee] = useState<number | null>(null);
  const [links, setLinks] = useState(() => linksOf(id));
  const [problem, setProblem] = useState<string>();
  const asked = useAnswer(
    async () => (live === undefined ? api.company(id) : null),
    [],
    (company) => company !== null && GLANCE,
  );
  const company = live ?? asked.value ?? undefined;
  const mine = ownToken(id) ? placeAt(id)?.holder : undefined;
  const close = (): void => {
    inviting.value = null;
  };
  const complain = (thrown: unknown): void =>
    setProblem(failure(thrown).status === 401 ? DEPOSED : failure(thrown).message);
  const renew = (holder: Holder): void => {
    setLost(null);
    reissue(id, holder).then(() => setLinks(linksOf(id)), complain);
  };
  const standIn = (seat: number): void => {
    setAbsentee(null);
    api.standIn(id, seat).then(close, complain);
  };
  const sit = (token: string): void => {
    takePlace(id, token);
    close();
    go(addressOf(id, umpired));
    reopen();
  };
  const row = (holder: Holder): JSX.Element => {
    const role = roleOf(cast, holder);
    const token = holder === mine ? ownToken(id) : links[holder];
    const yours = holder === mine && holder !== "watcher";
    const unused = !token && !givenName(company, holder);
    const absent = typeof holder === "number" && !yours && !company?.seats[holder]?.connected;
    // Round a real table, each comes up to the screen for his own code.
    const expected = umpired && absent && !givenName(company, holder);
    return (
      <section key={holder} class="invitation" aria-label={role}>
        <header>
          <h4>{role}</h4>
          <span>{yours ? "Yours: keep it to yourself" : attendance(company, holder)}</span>
        </header>
        <p class="faint">{NOTES[holder] ?? chargeOf(cast, holder)}</p>
        {token && (
          <Pass
            link={linkTo(id, umpired, token)}
            whose={role}
            scanning={expected || scanned === holder}
            onScan={expected ? undefined : () => setScanned(scanned === holder ? null : holder)}
          />
        )}
        <div class="actions">
          <button type="button" class={token ? "link" : ""} onClick={() => setLost(holder)}>
            {unused ? "Make a link" : "Lost link? Make a new one"}
          </button>
          {absent && !umpired && cast.seats[holder]?.awaited && (
            <button type="button" class="link" onClick={() => setAbsentee(holder)}>
              Not coming? Put a general in
            </button>
          )}
          {token && mine === undefined && (
            <button type="button" class="link" onClick={() => sit(token)}>
              This place is mine: go to it
            </button>
          )}
        </div>
      </section>
    );
  };
  const people = [...cast.seats.keys()].filter((seat) => !cast.seats[seat]?.general);
  const holders: Holder[] = [...people, "watcher", ...(umpired ? ["umpire" as const] : [])];
  const last = (holder: Holder): number => Number(holder === mine);
  const done = (
    <button type="button" class="primary" onClick={close}>
      Done
    </button>
  );
  return (
    <Dialog
      title="Invitations"
      class={umpired ? "invitations wide" : "invitations"}
      onClose={close}
      buttons={done}
    >
      <p>
        {umpired
          ? "Each player joins this computer's network, and points his phone's camera at his own code. No internet is needed."
          : "Send each player his own link, or let him scan its code. Whoever has a link has that place."}
      </p>
      <Reach />
      {children}
      <Problem text={problem ?? asked.error?.message} />
      <div class="places">{holders.toSorted((a, b) => last(a) - last(b)).map(row)}</div>
      {lost !== null && (
        <Confirm
          title={`A new link for ${nameOf(cast, company, lost)}?`}
          text="Any earlier link for that place stops working at once, on every device. Everybody is told in the chat."
          yes="Make a new link"
          no="Leave it"
          onYes={() => renew(lost)}
          onNo={() => setLost(null)}
        />
      )}
      {absentee !== null && (
        <Confirm
          title={`A general in place of ${nameOf(cast, company, absentee)}?`}
          text="The computer leads those troops from now on. The link still works, and its holder can take them back in the roster."
          yes="Put a general in"
          no="Wait for him"
          onYes={() => standIn(absentee)}
          onNo={() => setAbsentee(null)}
        />
      )}
    </Dialog>
  );
}
