import { signal } from "@preact/signals";
import { preferences } from "../common/memory";
import type { Action, Choice, GameState, Intended, Preview } from "../wire";
import type { Game } from "./Game";

export type Step = { action: Action; words: string; preview: Preview | null };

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

/** What the computer general would do in the player's place. */
export class Advice {
  readonly steps = signal<Step[] | null>(null);
  /** What lies behind them. */
  readonly intentions = signal<Intended[]>([]);
  /** The veteran is being asked. */
  readonly thinking = signal(false);
  /** The general is being asked, or his steps are being taken. */
  readonly busy = signal(false);

  constructor(private readonly game: Game) {}

  /** Advice goes with the position, unless it is its own steps that change it. Returns the way to stop. */
  follow(): () => void {
    return this.game.footing.subscribe(() => this.busy.peek() || this.dismiss());
  }

  async ask(): Promise<void> {
    if (this.busy.peek()) return;
    const [state, footing] = [this.game.state.peek(), this.game.footing.peek()];
    this.busy.value = true;
    this.thinking.value = preferences.counsel.peek();
    try {
      const general = this.thinking.peek() ? "veteran" : "regular";
      const { actions, previews, intentions } = await this.game.seat.hint(general);
      this.intentions.value = intentions;
      const steps = actions.map((action, nth) => ({
        action,
        words: describe(action, state),
        preview: previews[nth] ?? null,
      }));
      // Ending the phase is left to the player, who may want to change something first.
      const orders = steps.filter(({ action }) => action.type !== "done" || steps.length === 1);
      if (this.game.footing.peek() === footing && orders.length) this.steps.value = orders;
    } catch (error) {
      this.game.report(error);
    }
    this.thinking.value = false;
    this.busy.value = false;
  }

  /** Takes so many steps, and keeps the rest on show. */
  async accept(most = Infinity): Promise<void> {
    if (this.busy.peek()) return;
    this.busy.value = true;
    for (let taken = 0; taken < most; taken++) {
      const [step, ...rest] = this.steps.peek() ?? [];
      if (!step) break;
      const done = await this.game.act(step.action);
      this.steps.value = done && rest.length && this.steps.peek() ? rest : null;
    }
    this.busy.value = false;
  }

  dismiss(): void {
    this.steps.value = null;
  }
}
