import type { Answers } from "../panel/answers";
import type { Field, Point } from "../wire";

/** A point among a form's answers, and the answers with it moved. */
export type Pin = { at: Point; moved: (to: Point) => Answers };

/** Every point that the fields ask for, in order, those in rows too. One that is half typed has no pin. */
export function pinsOf(fields: Field[], values: Answers): Pin[] {
  return fields.flatMap(({ name, kind }): Pin[] => {
    const value = values[name];
    if (!Array.isArray(value)) return [];
    if (kind.type === "rows") {
      const rows = value as Answers[];
      return rows.flatMap((row, nth) =>
        pinsOf(kind.fields, row).map(({ at, moved }) => ({
          at,
          moved: (to) => ({ ...values, [name]: rows.with(nth, moved(to)) }),
        })),
      );
    }
    const [x, y] = value;
    if (kind.type !== "point" || typeof x !== "number" || typeof y !== "number") return [];
    return [{ at: [x, y], moved: (to) => ({ ...values, [name]: to }) }];
  });
}
