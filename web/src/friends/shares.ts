import type { Command, CommandId, General, Players, Side } from "../wire";

/** "human" is whoever is at this screen. Friends are numbered within their side. */
export type Leader = "human" | General | `friend ${number}`;

/** Who leads a side; and if it is shared out, the commands that are given to somebody else. */
export type Lot = { leader: Leader; given?: Partial<Record<CommandId, Leader>> };

export const FRIEND: Leader = "friend 1";

export const isFriend = (leader: Leader): leader is `friend ${number}` => leader.startsWith("friend");

/** A command goes with the one above it, unless it is given away. */
export const leaderOf = (commands: Command[], lot: Lot, command: CommandId | null): Leader =>
  command === null
    ? lot.leader
    : (lot.given?.[command] ?? leaderOf(commands, lot, commands[command]?.under ?? null));

export const commandsOf = (commands: Command[], side: Side, absent: CommandId[] = []): CommandId[] =>
  [...commands.keys()].filter((id) => commands[id]?.side === side && !absent.includes(id));

export const leadersOf = (commands: Command[], lot: Lot, own: CommandId[]): Leader[] => [
  ...new Set(own.map((id) => leaderOf(commands, lot, id))),
];

/** Deals a side's commands out to so many players, as evenly as their order allows. */
export function dealt(commands: Command[], own: CommandId[], players: number): Lot {
  const lot: Lot = { leader: FRIEND };
  for (const [nth, id] of own.entries()) {
    const player: Leader = `friend ${1 + Math.floor((nth * players) / own.length)}`;
    if (leaderOf(commands, lot, id) !== player) lot.given = { ...lot.given, [id]: player };
  }
  return lot;
}

/** The highest number among some leaders who are friends. */
export const lastFriend = (leaders: Leader[]): number =>
  Math.max(0, ...leaders.filter(isFriend).map((friend) => Number(friend.split(" ")[1])));

/** The players as the server takes them, and each seat's leader in the server's order. */
export function allot(
  commands: Command[],
  lots: [Lot, Lot],
  absent: CommandId[] = [],
): { players: [Players, Players]; leaders: Leader[] } {
  // The server numbers the commands afresh once the absent are left out.
  const renumbered = (id: CommandId): CommandId => id - absent.filter((out) => out < id).length;
  const share = (side: Side): { players: Players; leaders: Leader[] } => {
    const own = commandsOf(commands, side, absent);
    const led = (id: CommandId): Leader => leaderOf(commands, lots[side], id);
    const leaders = leadersOf(commands, lots[side], own);
    const players = leaders.map((leader) => ({
      player: isFriend(leader) ? ("human" as const) : leader,
      commands: own.filter((id) => led(id) === leader).map(renumbered),
    }));
    return { players: players.length > 1 ? players : (players[0]?.player ?? "human"), leaders };
  };
  const [first, second] = [share(0), share(1)];
  return { players: [first.players, second.players], leaders: [...first.leaders, ...second.leaders] };
}
