import type { JSX } from "preact";
import { go } from "../common/address";
import { Problem } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { Download } from "../common/Download";
import { hosting } from "../common/host";
import { useAnswer } from "../common/useAnswer";
import { namesOf, outcome } from "../common/words";
import { Findings } from "../dialogs/Findings";
import { openedScenario } from "../pages/opened";
import type { Verdict } from "../wire";
import { useClerk } from "./Clerk";

/** The report, and the survivors for the next game. */
export function Ending({ verdict, onClose }: { verdict: Verdict; onClose: () => void }): JSX.Element {
  const clerk = useClerk();
  const { scenario, seat } = clerk;
  const { value: [report, roster] = [], error } = useAnswer(
    () => Promise.all([seat.report(), clerk.umpiring ? seat.survivors() : undefined]),
    [],
  );
  const next = (): void => {
    openedScenario.value = { text: roster ?? "" };
    go("/umpire");
  };
  const buttons = roster && (
    <>
      <button type="button" onClick={() => clerk.playOn()}>
        Take it back, and play on
      </button>
      <Download name="survivors" text={roster}>
        Export the survivors
      </Download>
      {hosting.value && (
        <button type="button" class="primary" onClick={next}>
          Umpire their next battle
        </button>
      )}
    </>
  );
  return (
    <Dialog title={outcome(verdict, namesOf(scenario))} class="report" onClose={onClose} buttons={buttons}>
      <Problem text={error?.message} />
      {report && <Findings scenario={scenario} report={report} />}
    </Dialog>
  );
}
