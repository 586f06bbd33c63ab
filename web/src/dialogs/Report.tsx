import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Link } from "../common/address";
import { Problem } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { hosting } from "../common/host";
import { useAnswer } from "../common/useAnswer";
import { namesOf, outcome } from "../common/words";
import { Export } from "../game/Export";
import { useTable } from "../table/context";
import { Findings } from "./Findings";
import { Rematch } from "./Rematch";

export function Report({ onClose }: { onClose: () => void }): JSX.Element {
  const { game, playback } = useTable();
  const { scenario } = game;
  const { value: report, error } = useAnswer(() => game.seat.report(), []);
  const [problem, setProblem] = useState<string>();
  const verdict = game.state.value.result;
  const replay = (): void => {
    onClose();
    playback.seek(1);
    void playback.play(1);
  };
  const buttons = (
    <>
      <button type="button" onClick={replay}>
        Replay the battle
      </button>
      <Link to="/" class="button">
        {hosting.value ? "Another battle" : "Your games"}
      </Link>
      <Rematch onFail={setProblem} />
    </>
  );
  const title = verdict ? outcome(verdict, namesOf(scenario)) : "The battle goes on";
  return (
    <Dialog title={title} class="report" onClose={onClose} buttons={buttons}>
      <Problem text={problem ?? error?.message} />
      {report && <Findings scenario={scenario} report={report} />}
      <Export id={game.id} shared={game.state.value.shared} link="Save this battle to a file" />
    </Dialog>
  );
}
