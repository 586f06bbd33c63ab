import { useEffect, useState } from "preact/hooks";
import { type Failure, failure } from "../api";

export type Answer<Value> = { value?: Value; error?: Failure; again: () => void };

const RETRY = 2000;

/**
 * The reply to a request, made again when `inputs` change, or as many milliseconds after each reply as `stale` gives.
 * The last good value stays in the meantime.
 */
export function useAnswer<Value>(
  ask: () => Promise<Value>,
  inputs: unknown[],
  stale?: (value: Value) => number | false,
): Answer<Value> {
  const [answer, setAnswer] = useState<{ value?: Value; error?: Failure }>({});
  const [attempt, setAttempt] = useState(0);
  const again = (): void => setAttempt((last) => last + 1);
  useEffect(() => {
    let wanted = true;
    const later = (time: number): unknown => setTimeout(() => wanted && again(), time);
    ask().then(
      (value) => {
        const time = stale?.(value);
        if (wanted) setAnswer({ value });
        if (time) later(time);
      },
      (thrown) => {
        const error = failure(thrown);
        if (wanted) setAnswer(({ value }) => ({ value, error }));
        if (error.unreachable) later(RETRY);
      },
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, attempt]);
  return { ...answer, again };
}
