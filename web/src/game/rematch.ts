// The same battle again, with the sides swapped.

import { api, Seat } from "../api";
import { go } from "../common/address";
import { invite } from "../friends/links";
import { givenName } from "../friends/roles";
import { openedScenario } from "../pages/opened";
import type { NewGame, Players, SeatView } from "../wire";
import type { Game } from "./Game";
import { begin } from "./seats";

/** As much of a save file as tells what was played. */
type Save = { setup: { scenario: { text: string }; rules: string; staging: { free_deployment: boolean } } };

/** A finished game's save has its own copy of the scenario, and of every rule that was in force. */
async function termsOf(id: string): Promise<{ scenario: string; house: string; free_deployment: boolean }> {
  const { setup }: Save = JSON.parse(await (await api.save(id, false)).text());
  return {
    scenario: setup.scenario.text,
    house: setup.rules,
    free_deployment: setup.staging.free_deployment,
  };
}

/** Null if a side was shared out, since the other army's commands are not the same. */
function swapped([first, second, ...more]: SeatView[]): NewGame["players"] | null {
  const player = (seat: SeatView | undefined): Players => seat?.general ?? "human";
  return more.length ? null : [player(second), player(first)];
}

/** Begins it, or opens its set-up if commands must be given out. With `friend`, one takes the computer's place. */
export async function rematch(game: Game, friend: boolean): Promise<void> {
  const { seats, seat, typed_dice } = game.state.peek();
  const terms = await termsOf(game.id);
  const other = 1 - game.side.peek();
  const players: NewGame["players"] | null = friend ? ["human", "human"] : swapped(seats);
  if (!players) {
    const mine = (side: number): boolean => !game.spectator && side === other;
    openedScenario.value = {
      text: terms.scenario,
      house: { name: "The last game's rules", text: terms.house },
      free: terms.free_deployment,
      humans: [mine(0), mine(1)],
    };
    go(game.friendly ? "/friends" : "/set-up");
  } else if (friend || game.friendly) {
    const seating = await api.create({ ...terms, players });
    const [token, name] = [seating.seats[other], seat !== null && givenName(game.party.company.peek(), seat)];
    if (token && name) await new Seat(seating.id, token).name(name);
    invite(seating, game.spectator ? -1 : other);
  } else await begin({ ...terms, players, typed_dice, hot_seat: game.hotSeat });
}
