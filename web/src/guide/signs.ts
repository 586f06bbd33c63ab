import type { Table } from "../table/context";
import type { Dispatch } from "../wire";

/** Whether one of the player's stands has done such a thing in his own turn. */
function did({ game, hand }: Table, such: (event: Dispatch) => boolean): boolean {
  const own = ({ units: [unit = -1] }: Dispatch): boolean =>
    hand.cards.value.get(unit)?.side === game.side.value;
  return game.position.value.beats.some(
    ({ clock, events }) =>
      clock.side === game.side.value && events.some((event) => own(event) && such(event)),
  );
}

/** What the guide can tell from the table: how things stand, and what the player has done. */
export const SIGNS = {
  watching: ({ playback }) => !playback.live.value,
  asked: ({ hand }) => Boolean(hand.decision.value?.form),
  unmoved: ({ hand }) => Boolean(hand.decision.value?.units.length),
  aiming: ({ hand }) =>
    [...hand.cards.value.values()].some(({ actions }) =>
      actions.some(({ target, refusal }) => target !== null && !refusal),
    ),
  rolled: ({ game }) =>
    game.position.value.beats.some(({ events }) =>
      events.some(({ kind, working }) => kind !== "turn" && working.some(({ dice }) => dice.length)),
    ),
  selected: ({ hand }) => hand.movers.value.length > 0,
  weighed: ({ hand }) =>
    hand.decision.value?.kind === "order" && Boolean(hand.preview.value?.forecasts.length),
  moved: (table) => did(table, ({ kind }) => kind === "move"),
  fired: (table) => did(table, ({ kind }) => kind === "fire"),
  charged: (table) =>
    did(table, ({ kind, units }) => {
      const sides = new Set(units.map((unit) => table.hand.cards.value.get(unit)?.side));
      return kind === "move" && sides.size > 1;
    }),
} satisfies Record<string, (table: Table) => boolean>;

export type Sign = keyof typeof SIGNS;

export const isSign = (name: string): name is Sign => name in SIGNS;
