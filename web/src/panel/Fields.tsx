import { type ComponentChildren, createContext, Fragment, type JSX } from "preact";
import { useContext, useId } from "preact/hooks";
import { Said, useBook, useUnit } from "../common/Book";
import { Switch } from "../common/bits";
import { Typed } from "../common/Typed";
import { titled } from "../common/words";
import { useTable } from "../table/context";
import type { Field, FieldKind, JsonValue, UnitId } from "../wire";
import { type Answers, defaults } from "./answers";

type Props<Kind extends FieldKind["type"] = FieldKind["type"]> = {
  label: string;
  kind: Extract<FieldKind, { type: Kind }>;
  value: JsonValue;
  set: (value: JsonValue) => void;
};

/** Given where a form fills a page away from the table. Its lists drop down, and its points have pins. */
export const Ledger = createContext<{ notes: Partial<Record<string, string[]>> } | null>(null);

/** Given away from the map, where a form's units have no stands to take their names from. */
export const UnitNames = createContext<((unit: UnitId) => string) | null>(null);

/** With more options than this, a list drops down. */
const MOST_RADIOS = 5;

const tidy = (value: number): number => Number(value.toFixed(2));

function NumberField({ label, kind, value, set }: Props<"number">): JSX.Element {
  const unit = useUnit();
  const per = kind.inches ? unit.perInch : 1;
  return (
    <label class="field-row">
      <span>
        <Said text={label} />
        {kind.inches && ` (${unit.name})`}
      </span>
      <Typed
        type="number"
        required
        min={tidy(kind.min * per)}
        max={tidy(kind.max * per)}
        step={kind.whole && per === 1 ? 1 : "any"}
        value={typeof value === "number" ? tidy(value * per) : ""}
        commit={({ valueAsNumber: typed }) =>
          set(Number.isNaN(typed) ? null : kind.whole && per !== 1 ? Math.round(typed / per) : typed / per)
        }
      />
    </label>
  );
}

type Option = { value: string | number | null; label: string };

function Picks({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset>
      <legend>
        <Said text={label} />
      </legend>
      {children}
    </fieldset>
  );
}

function OneOf({ label, options, value, set }: Omit<Props, "kind"> & { options: Option[] }): JSX.Element {
  const name = useId();
  if (useContext(Ledger) || options.length > MOST_RADIOS) {
    return (
      <label class="field-row">
        <Said text={label} />
        <select onChange={({ currentTarget }) => set(options[currentTarget.selectedIndex]?.value ?? null)}>
          {options.map((option) => (
            <option key={option.value} selected={option.value === value}>
              {option.label}
            </option>
          ))}
        </select>
      </label>
    );
  }
  return (
    <Picks label={label}>
      {options.map((option) => (
        <label key={option.value} class="pick">
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => set(option.value)}
          />
          <Said text={option.label} />
        </label>
      ))}
    </Picks>
  );
}

function SomeOf({ label, options, value, set }: Omit<Props, "kind"> & { options: Option[] }): JSX.Element {
  const picked = Array.isArray(value) ? value : [];
  return (
    <Picks label={label}>
      {options.map((option) => (
        <label key={option.value} class="pick">
          <input
            type="checkbox"
            checked={picked.includes(option.value)}
            onChange={({ currentTarget }) =>
              set(
                currentTarget.checked
                  ? [...picked, option.value]
                  : picked.filter((one) => one !== option.value),
              )
            }
          />
          {option.label}
        </label>
      ))}
    </Picks>
  );
}

function PickOnMap({ set }: Pick<Props, "set">): JSX.Element {
  const { hand } = useTable();
  const pick = (): void => {
    hand.picking.value = (at) => set(at.map(tidy));
  };
  return (
    <button type="button" onClick={pick}>
      Pick on the map
    </button>
  );
}

function PointField({ label, value, set }: Omit<Props, "kind">): JSX.Element {
  const pinned = useContext(Ledger);
  const [x = null, y = null] = Array.isArray(value) ? value : [];
  const { width, depth } = useBook().setting.scenario?.table ?? { width: 0, depth: 0 };
  const along = (max: number): Props<"number">["kind"] => ({
    type: "number",
    min: 0,
    max,
    whole: false,
    inches: true,
  });
  return (
    <fieldset class="point">
      <legend>
        <Said text={label} />
      </legend>
      <NumberField label="From the left" kind={along(width)} value={x} set={(to) => set([to, y])} />
      <NumberField label="From the bottom" kind={along(depth)} value={y} set={(to) => set([x, to])} />
      {!pinned && <PickOnMap set={set} />}
    </fieldset>
  );
}

function Note({ field, row = 0 }: { field: string; row?: number }): JSX.Element | null {
  const note = useContext(Ledger)?.notes[field]?.[row];
  return note ? <p class="note faint">{note}</p> : null;
}

function Rows({ name, label, kind, value, set }: Props<"rows"> & { name: string }): JSX.Element {
  const rows = (Array.isArray(value) ? value : []) as Answers[];
  const { budget, fields } = kind;
  const spent = rows.reduce((sum, row) => sum + Number(row[budget?.field ?? ""] ?? 0), 0);
  return (
    <fieldset class="rows">
      <legend>
        <Said text={label} />
      </legend>
      {rows.map((row, nth) => (
        <div key={nth} class="row">
          <Fields
            fields={fields}
            values={{ ...defaults(fields), ...row }}
            set={(to) => set(rows.with(nth, to))}
          />
          <Note field={name} row={nth} />
          <button type="button" class="link" onClick={() => set(rows.toSpliced(nth, 1))}>
            Remove
          </button>
        </div>
      ))}
      <button type="button" onClick={() => set([...rows, defaults(fields)])}>
        Add another
      </button>{" "}
      {budget && (
        <span class={spent > budget.total ? "over" : "faint"}>
          {tidy(spent)} of {budget.total} spent{spent > budget.total && ": too much"}
        </span>
      )}
    </fieldset>
  );
}

type UnitProps = Props<"unit" | "units">;

function NamedUnits({ kind, name, ...field }: UnitProps & { name: (unit: UnitId) => string }): JSX.Element {
  const options: Option[] = kind.among.map((unit) => ({ value: unit, label: name(unit) }));
  if (kind.type === "units") return <SomeOf {...field} options={options} />;
  return (
    <OneOf {...field} options={kind.optional ? [{ value: null, label: "None" }, ...options] : options} />
  );
}

function UnitsOnMap(field: UnitProps): JSX.Element {
  const cards = useTable().hand.cards.value;
  return (
    <NamedUnits {...field} name={(unit) => titled(cards.get(unit) ?? { number: null, name: "Unknown" })} />
  );
}

function UnitField(field: UnitProps): JSX.Element {
  const name = useContext(UnitNames);
  return name ? <NamedUnits {...field} name={name} /> : <UnitsOnMap {...field} />;
}

function Input({ name, kind, ...field }: Props & { name: string }): JSX.Element {
  switch (kind.type) {
    case "number":
      return <NumberField {...field} kind={kind} />;
    case "flag":
      return (
        <Switch on={field.value === true} onChange={field.set}>
          <Said text={field.label} />
        </Switch>
      );
    case "choice":
      return <OneOf {...field} options={kind.options} />;
    case "several":
      return <SomeOf {...field} options={kind.options} />;
    case "unit":
    case "units":
      return <UnitField {...field} kind={kind} />;
    case "point":
      return <PointField {...field} />;
    case "rows":
      return <Rows {...field} name={name} kind={kind} />;
  }
}

export function Fields(props: {
  fields: Field[];
  values: Answers;
  set: (values: Answers) => void;
}): JSX.Element {
  const { fields, values, set } = props;
  return (
    <div class="fields">
      {fields.map(({ name, label, kind }) => (
        <Fragment key={name}>
          <Input
            name={name}
            label={label}
            kind={kind}
            value={values[name] ?? null}
            set={(value) => set({ ...values, [name]: value })}
          />
          {kind.type !== "rows" && <Note field={name} />}
        </Fragment>
      ))}
    </div>
  );
}
