import type { Action, Choice, GameState } from "../wire";

/** An action in words: by the label of the button that would send it, if there is one. */
export function describe(action: Action, { view, decision }: Pick<GameState, "view" | "decision">): string {
  const name = (unit: number): string => view.units.find((card) => card.unit === unit)?.name ?? "a stand";
  const names = (units: number[]): string =>
    units.length > 3 ? `${name(units[0] ?? -1)} and ${units.length - 1} more` : units.map(name).join(", ");
  const sends = (choice: Choice): boolean => JSON.stringify(choice.action) === JSON.stringify(action);
  const button = decision?.buttons.find(sends);
  if (button) return button.label;
  for (const card of view.units) {
    const choice = card.actions.find(sends);
    if (choice) return `${card.name}: ${choice.label}`;
  }
  switch (action.type) {
    case "deploy":
      return `Deploy ${names(action.places.map(({ unit }) => unit))}`;
    case "move": {
      const charge = action.moves.flatMap(({ legs }) => legs).find((leg) => leg.leg === "charge");
      const movers = names(action.moves.map(({ unit }) => unit));
      return charge ? `${movers}: Charge ${name(charge.target)}` : `${movers}: Move`;
    }
    case "order": {
      const order =
        action.order.replaceAll("-", " ") + (action.target === undefined ? "" : `, ${name(action.target)}`);
      return action.units?.length ? `${names(action.units)}: ${order}` : order;
    }
    case "answer": {
      const answers = (decision?.form?.fields ?? []).map(({ name: key, label, kind, default: usual }) => {
        const value = action.values[key] ?? usual;
        if (kind.type === "flag") return `${label}: ${value ? "yes" : "no"}`;
        if (kind.type === "choice") return kind.options.find((pick) => pick.value === value)?.label;
        if (kind.type === "unit" || kind.type === "units")
          return `${label}: ${names([value].flat().map(Number))}`;
        return `${label}: ${JSON.stringify(value)}`;
      });
      return answers.join("; ") || "Answer";
    }
    default:
      return "Carry on";
  }
}
