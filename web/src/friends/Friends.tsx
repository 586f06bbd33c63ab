import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../common/Dialog";
import { hosting } from "../common/host";
import type { Company } from "../wire";
import { Chat, Overheard } from "./Chat";
import { Invitations } from "./Invitations";
import { inviting, linkTo } from "./links";
import { Naming } from "./Naming";
import type { Party } from "./Party";
import { Pass, Reach } from "./Pass";
import { givenName } from "./roles";

function OwnName({ party }: { party: Party }): JSX.Element | null {
  const holder = party.holder.value;
  if (typeof holder !== "number") return null;
  const name = givenName(party.company.value, holder);
  const named = (company: Company | null): void => {
    if (company) party.company.value = company;
  };
  return (
    <Naming key={name} seat={party.game.seat()} name={name} onNamed={named}>
      <button type="submit">{name ? "Change it" : "Save"}</button>
    </Naming>
  );
}

function OwnLink({ party, onClose }: { party: Party; onClose: () => void }): JSX.Element {
  const { id, umpired, seat } = party.game;
  return (
    <Dialog title="Your link" class="small" onClose={onClose}>
      <OwnName party={party} />
      <p>Scan it or open it to go on from another device. Whoever has it has your place.</p>
      <Reach />
      <Pass link={linkTo(id, umpired, seat().token)} whose="you" scanning />
    </Dialog>
  );
}

/** All that lies over a game among friends. The children go at the foot of the chat. */
export function Friends({ party, children }: { party: Party; children?: ComponentChildren }): JSX.Element {
  const { id, umpired } = party.game;
  const [moving, setMoving] = useState(false);
  const invite = (): void => {
    inviting.value = id;
  };
  return (
    <>
      <Overheard party={party} />
      {party.chatting.value && (
        <Chat party={party}>
          {children}
          <button type="button" class="link" onClick={() => setMoving(true)}>
            {typeof party.holder.value === "number" ? "My name and link" : "My link"}
          </button>
          {hosting.value && (
            <button type="button" class="link" onClick={invite}>
              Invitations
            </button>
          )}
        </Chat>
      )}
      {moving && <OwnLink party={party} onClose={() => setMoving(false)} />}
      {inviting.value === id && (
        <Invitations id={id} umpired={umpired} cast={party.cast.value} company={party.company.value}>
          <OwnName party={party} />
        </Invitations>
      )}
    </>
  );
}
