import type { ComponentChildren, JSX } from "preact";
import type { Failure } from "../api";
import { Link } from "../common/address";
import { hosting } from "../common/host";
import { Room } from "../common/Room";

const REASONS: Record<number, [string, string]> = {
  401: [
    "This link no longer works",
    "It has been replaced, or was not copied whole. Ask the host for a new one.",
  ],
  403: [
    "This browser has no place at this game",
    "Open the link that the host sent you, or ask him for a new one.",
  ],
  404: ["This game is gone", "The host has deleted it, or the address is wrong."],
};

/** Why a game cannot be sat at. */
export function Shut({ fault, children }: { fault: Failure; children?: ComponentChildren }): JSX.Element {
  const [title, text] = REASONS[fault.status] ?? ["This game cannot be opened", fault.message];
  return (
    <Room title={title}>
      <p role="alert">{text}</p>
      {hosting.value && (fault.status === 401 || fault.status === 403) && (
        <p>If you are the host, make one under Invitations on the start page.</p>
      )}
      <div class="actions">
        {children}
        <Link to="/" class="button">
          To the start page
        </Link>
      </div>
    </Room>
  );
}
