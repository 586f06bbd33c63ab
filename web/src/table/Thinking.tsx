import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useAnswer } from "../common/useAnswer";
import { useTable } from "./context";

/** In milliseconds. */
const GLANCE = 250;

/** How far a veteran general has got with his plans. */
export function Thinking(): JSX.Element {
  const { game } = useTable();
  const { value, again } = useAnswer(() => game.seat.thinking(), []);
  useEffect(() => {
    const glance = setTimeout(again, GLANCE);
    return () => clearTimeout(glance);
  }, [value]);
  return <progress aria-label="The general's thinking" value={value?.share ?? 0} />;
}
