import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Seat } from "../api";
import { Problem } from "../common/bits";
import { recall, remember } from "../common/memory";
import { submitted } from "../common/submitted";
import { useErrand } from "../common/useErrand";
import type { Company } from "../wire";

type Props = {
  seat: Seat;
  /** The name that the seat has now. */
  name?: string;
  onNamed: (company: Company | null) => void;
  children: ComponentChildren;
};

/** Asks what the others are to call this player. The children are its buttons. */
export function Naming({ seat, name, onNamed, children }: Props): JSX.Element {
  const [typed, setTyped] = useState(name ?? recall<string>("name") ?? "");
  const { run, problem } = useErrand();
  const send = async (): Promise<void> => {
    const given = typed.trim();
    const company = given ? await seat.name(given) : null;
    if (given) remember("name", given);
    onNamed(company);
  };
  return (
    <form class="naming" onSubmit={submitted(() => run(send))}>
      <label>
        Your name
        <input
          type="text"
          maxLength={40}
          autocomplete="given-name"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      {children}
      <Problem text={problem} />
    </form>
  );
}
