import { useRef, useState } from "preact/hooks";
import { failure } from "../api";

type Errand = { run: (work: () => Promise<unknown>) => void; busy: boolean; problem: string | undefined };

/** Work that is done once however often its button is pressed meanwhile, and why it failed. */
export function useErrand(): Errand {
  const [state, setState] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  const running = useRef(false);
  const run = (work: () => Promise<unknown>): void => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const end = (problem?: string): void => {
      running.current = false;
      setState({ busy: false, problem });
    };
    work().then(
      () => end(),
      (thrown) => end(failure(thrown).message),
    );
  };
  return { run, busy: state.busy, problem: state.problem };
}
