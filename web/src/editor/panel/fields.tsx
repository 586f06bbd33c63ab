// Controls that are each bound to one key of the file, and show its faults.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { Switch } from "../../common/bits";
import { Typed } from "../../common/Typed";
import { capital, SIDES, stopped } from "../../common/words";
import type { Doc } from "../../wire";
import { sideName } from "../armies";
import { get, keyOf, type Path, pointAt, put, tableOf, textAt, tidy } from "../doc";
import { tape, useEditor } from "../Editor";
import { inline, readNumber } from "../typing";
import { Faults, Quoting } from "./faults";

export type Bound = {
  path: Path;
  label: string;
  help?: string;
  /** What it comes to if it is left out. */
  usual?: string;
  /** For a change that must alter more than this one key. */
  write?: (doc: Doc, value: unknown) => Doc;
};

export function useKey({
  path,
  write,
}: Pick<Bound, "path" | "write">): [unknown, (to: unknown, run?: string) => void] {
  const editor = useEditor();
  const set = (to: unknown, run?: string): void =>
    editor.edit(write ? write(editor.doc, to) : put(editor.doc, path, to), run);
  return [get(editor.doc, path), set];
}

export function Keyed({
  path,
  help,
  children,
}: Pick<Bound, "path" | "help"> & { children: ComponentChildren }): JSX.Element {
  return (
    <div class="key" data-path={keyOf(path)}>
      {children}
      {help && (
        <p class="faint">
          <Quoting text={stopped(capital(help))} />
        </p>
      )}
      <Faults path={path} />
    </div>
  );
}

const shown = (value: unknown): string =>
  value === undefined ? "" : typeof value === "string" ? value : inline(value);

type BoxProps = Bound & { text: string; commit: (text: string) => void; numeric?: boolean };

export function Box({ text, commit, numeric, ...bound }: BoxProps): JSX.Element {
  return (
    <Keyed {...bound}>
      <label class="field-row">
        <span>{bound.label}</span>
        <Typed
          type="text"
          class={numeric ? "figure" : undefined}
          inputMode={numeric ? "decimal" : undefined}
          placeholder={bound.usual}
          value={text}
          commit={(box) => commit(box.value.trim())}
        />
      </label>
    </Keyed>
  );
}

/** One that is `required` cannot be emptied, since the file may refer to it. */
export function TextField({ required, ...bound }: Bound & { required?: boolean }): JSX.Element {
  const [value, set] = useKey(bound);
  return (
    <Box {...bound} text={shown(value)} commit={(text) => (text || !required) && set(text || undefined)} />
  );
}

/** `per` is how many of what is typed make one of what the file holds. */
export function NumberField({
  per = 1,
  signed,
  ...bound
}: Bound & { per?: number; signed?: boolean }): JSX.Element {
  const [value, set] = useKey(bound);
  const commit = (text: string): void => {
    const typed = text ? readNumber(text) : undefined;
    set(typeof typed === "number" && per !== 1 ? tidy(typed / per) : typed);
  };
  const scaled = typeof value === "number" && per !== 1 ? Number((value * per).toFixed(1)) : value;
  // A phone's number pad has no minus.
  return <Box {...bound} numeric={!signed} text={shown(scaled)} commit={commit} />;
}

export function LengthField({ label, ...bound }: Bound): JSX.Element {
  const { perInch, name } = tape();
  return <NumberField {...bound} label={`${label}, ${name}`} per={perInch} />;
}

export type Option = { value: unknown; label: string };

export function Select(props: {
  label: string;
  options: Option[];
  value: unknown;
  set: (to: unknown) => void;
}): JSX.Element {
  const { label, value, set } = props;
  const id = useId();
  // A word that is not among them is shown, so that its fault makes sense.
  const odd = props.options.every((option) => option.value !== value);
  const options = odd ? [{ value, label: shown(value) || "Choose…" }, ...props.options] : props.options;
  return (
    <div class="field-row">
      <label for={id}>{label}</label>
      <select
        id={id}
        class={value === undefined ? "unset" : undefined}
        value={options.findIndex((option) => option.value === value)}
        onChange={({ currentTarget }) => set(options[currentTarget.selectedIndex]?.value)}
      >
        {options.map((option, nth) => (
          <option key={nth} value={nth}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function ChoiceField({ options, ...bound }: Bound & { options: Option[] }): JSX.Element {
  const [value, set] = useKey(bound);
  const none = bound.usual === undefined ? [] : [{ value: undefined, label: bound.usual }];
  return (
    <Keyed {...bound}>
      <Select label={bound.label} options={[...none, ...options]} value={value} set={set} />
    </Keyed>
  );
}

export function sideOptions(doc: Doc): Option[] {
  return SIDES.map((side) => ({ value: textAt(doc, ["sides", side, "name"]), label: sideName(doc, side) }));
}

export function FlagField(bound: Bound): JSX.Element {
  const [value, set] = useKey(bound);
  return (
    <Keyed {...bound}>
      <Switch on={value === true} onChange={(on) => set(on || undefined)}>
        {bound.label}
      </Switch>
    </Keyed>
  );
}

/** It is saved at every letter. With `lines`, the key is a list with an entry for each. */
export function ProseField({
  rows,
  lines,
  ...bound
}: Bound & { rows: number; lines?: boolean }): JSX.Element {
  const [value, set] = useKey(bound);
  const id = useId();
  const text = Array.isArray(value) ? value.join("\n") : shown(value);
  const run = keyOf(bound.path);
  const listed = (typed: string): string[] => typed.split("\n");
  return (
    <Keyed {...bound}>
      <label for={id}>{bound.label}</label>
      <textarea
        id={id}
        rows={rows}
        value={text}
        onInput={({ currentTarget: { value: typed } }) =>
          set(lines && typed ? listed(typed) : typed || undefined, run)
        }
        onChange={({ currentTarget }) =>
          lines &&
          text &&
          set(
            listed(currentTarget.value).filter((one) => one.trim()),
            run,
          )
        }
      />
    </Keyed>
  );
}

/** Where something stands, from the table's left and bottom edges. */
export function PlaceField({ path }: { path: Path }): JSX.Element {
  const { doc } = useEditor();
  const [, set] = useKey({ path });
  const { perInch, name } = tape();
  const { width, depth } = tableOf(doc);
  const at = pointAt(doc, path);
  const box = (nth: 0 | 1, label: string): JSX.Element => (
    <Typed
      type="text"
      inputMode="decimal"
      aria-label={label}
      title={label}
      value={at ? tidy(at[nth] * perInch) : ""}
      commit={({ value }) => {
        const typed = readNumber(value);
        if (typeof typed === "number") set((at ?? [width / 2, depth / 2]).with(nth, tidy(typed / perInch)));
      }}
    />
  );
  return (
    <Keyed path={path}>
      <div class="field-row pair">
        <span>Place, {name}</span>
        {box(0, "From the left edge")}
        {box(1, "From the bottom edge")}
      </div>
    </Keyed>
  );
}
