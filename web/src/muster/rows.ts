import type { HeadCount, OrderOfBattle } from "../wire";

export type Sum = { commands: number; units: number; men: number; guns: number };

/** A row of the reading. `lines` are the lines of the file that it stands for. */
export type Row = { lines: number[] } & (
  | { kind: "side" | "command"; name: string; leader: string | null; sum: Sum }
  | { kind: "unit"; unit: HeadCount }
  | { kind: "skipped"; why: string; text: string }
);

const commandOf = (unit: HeadCount): string => JSON.stringify([unit.side, ...unit.above, unit.command]);

export const sumOf = (units: HeadCount[]): Sum => ({
  commands: new Set(units.filter((unit) => unit.command).map(commandOf)).size,
  units: units.length,
  men: units.reduce((men, unit) => men + (unit.men ?? 0), 0),
  guns: units.reduce((guns, unit) => guns + unit.guns, 0),
});

/** The units from `start` on that have the same key as the first. */
function run(units: HeadCount[], start: number, key: (unit: HeadCount) => string): HeadCount[] {
  const rest = units.slice(start);
  const first = rest[0] && key(rest[0]);
  const end = rest.findIndex((unit) => key(unit) !== first);
  return end < 0 ? rest : rest.slice(0, end);
}

/** Every line of the file in its order, with a row before each new side and command. */
export function rowsOf(order: OrderOfBattle): Row[] {
  const units = order.units.map(({ unit }) => unit);
  const skipped = new Map(order.skipped.map(({ line, why }) => [line, `Skipped: ${why}`]));
  const rows: Row[] = [];
  // Lines that are neither units nor skipped are headings, and wait for the row that they head.
  let waiting: OrderOfBattle["lines"] = [];
  const skip = (line: number, why: string, text: string): void => {
    rows.push({ kind: "skipped", lines: [line], why, text: text.replace(/^[\s|]+|[\s|]+$/g, "") });
  };
  const claim = (wanted: (text: string) => boolean): number[] => {
    const claimed = waiting.filter(({ text }) => wanted(text));
    waiting = waiting.filter(({ text }) => !wanted(text));
    return claimed.map(({ line }) => line);
  };
  const flush = (): void => {
    for (const { line, text } of waiting.splice(0)) skip(line, "Read with the lines round it", text);
  };
  let nth = 0;
  for (const { line, text } of order.lines) {
    const why = text.trim() ? skipped.get(line) : "Struck out";
    if (order.units[nth]?.line !== line) {
      if (why) skip(line, why, text);
      else waiting.push({ line, text });
    }
    for (let unit = units[nth]; unit && order.units[nth]?.line === line; unit = units[++nth]) {
      const [before, { side, above, command, leader }] = [units[nth - 1], unit];
      if (before?.side !== side) {
        const lines = claim((text) => !command || (side !== "" && text.includes(side)));
        const sum = sumOf(run(units, nth, (other) => other.side));
        rows.push({ kind: "side", lines, name: side || "No side", leader: null, sum });
      }
      if (before ? commandOf(before) !== commandOf(unit) && (command || before.side === side) : command) {
        const name = [...above, command || "No command"].join(" › ");
        const sum = sumOf(run(units, nth, commandOf));
        rows.push({ kind: "command", lines: claim(() => true), name, leader, sum });
      }
      flush();
      rows.push({ kind: "unit", lines: [line], unit });
    }
  }
  flush();
  return rows;
}
