import type { Action } from "../wire";

/** How many pieces an action tells to act. */
export function actors(action: Action): number {
  if (action.type === "move") return action.moves.length;
  return action.type === "order" ? (action.units?.length ?? 0) : 0;
}

/** Several pieces' moves, or the same order to each, as one action. */
export function together(actions: Action[]): Action | null {
  const [first] = actions;
  if (actions.every((one) => one.type === "move"))
    return { type: "move", moves: actions.flatMap((one) => one.moves) };
  if (first?.type !== "order") return null;
  const alike = actions
    .filter((one) => one.type === "order")
    .filter((one) => one.order === first.order && one.target === first.target);
  return alike.length === actions.length
    ? { ...first, units: alike.flatMap((one) => one.units ?? []) }
    : null;
}
