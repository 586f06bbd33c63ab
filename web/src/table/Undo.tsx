import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useTable } from "./context";
import { Rewinding } from "./Rewinding";
import { Button } from "./Strip";

/** Becomes Rewind once an order can no longer simply be taken back. */
export function Undo(): JSX.Element {
  const { game } = useTable();
  const [asking, setAsking] = useState(false);
  const { can_undo, can_rewind, proposal } = game.state.value;
  if (can_undo || !can_rewind || proposal) {
    return (
      <Button act={() => game.undo()} off={!can_undo}>
        Undo
      </Button>
    );
  }
  return (
    <>
      <Button act={() => setAsking(true)}>Rewind</Button>
      {asking && (
        <Rewinding
          what="Dice have been rolled, or somebody else has acted, since your last order. A rewind takes that order back all the same."
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
