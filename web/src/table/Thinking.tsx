import type { JSX } from "preact";
import { useAnswer } from "../common/useAnswer";
import { useTable } from "./context";

/** In milliseconds. */
const GLANCE = 250;

/** How far a veteran general has got with his plans. */
export function Thinking(): JSX.Element {
  const { game } = useTable();
  const { value } = useAnswer(
    () => game.seat.thinking(),
    [],
    () => GLANCE,
  );
  return <progress aria-label="The general's thinking" value={value?.share ?? 0} />;
}
