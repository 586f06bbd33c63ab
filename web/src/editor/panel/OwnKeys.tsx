// A rule set's own keys, by the forms that the server sends.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { RuleChip, Said } from "../../common/Book";
import { capital, stopped } from "../../common/words";
import type { Flaw, Key, Mustered } from "../../wire";
import { staff } from "../api";
import { keyOf, type Path, put, putTidily, samePath, tableAt, within } from "../doc";
import { useEditor } from "../Editor";
import { sortOf } from "../things";
import { inline, plain, readNumbers, readPlain } from "../typing";
import { Faults } from "./faults";
import { type Bound, Box, ChoiceField, Keyed, NumberField, TextField, useKey } from "./fields";

const LEFT_OUT = "by the rules";

export const spaced = (word: string): string => capital(word.replace(/(?<!\d)-/g, " "));

function Several({ options, ...bound }: Bound & { options: string[] }): JSX.Element {
  const [value, set] = useKey(bound);
  const picked: unknown[] = Array.isArray(value) ? value : [];
  return (
    <Keyed {...bound}>
      <fieldset class="several">
        <legend>{bound.label}</legend>
        {[...new Set([...options, ...picked])].map((word) => (
          <label key={`${word}`} class="pick">
            <input
              type="checkbox"
              checked={picked.includes(word)}
              onChange={() =>
                set(picked.includes(word) ? picked.filter((one) => one !== word) : [...picked, word])
              }
            />
            {spaced(`${word}`)}
          </label>
        ))}
        {value !== undefined && (
          <button type="button" class="link" onClick={() => set(undefined)}>
            Leave it to the rules
          </button>
        )}
      </fieldset>
    </Keyed>
  );
}

export function NumbersField(bound: Bound): JSX.Element {
  const [value, set] = useKey(bound);
  const text = Array.isArray(value) ? value.join(", ") : `${value ?? ""}`;
  return <Box {...bound} text={text} commit={(typed) => set(typed ? readNumbers(typed) : undefined)} />;
}

/** Typed plainly, or as in the file. What cannot be read is kept as text, to be mended. */
function Written(bound: Bound): JSX.Element {
  const [value, set] = useKey(bound);
  const commit = (typed: string): void => {
    if (!typed) set(undefined);
    else
      staff.read(`value = ${typed}\n`).then(
        (read) => set(read.value),
        () => set(readPlain(typed)),
      );
  };
  return (
    <Box
      {...bound}
      text={typeof value === "string" ? value : value === undefined ? "" : plain(value)}
      commit={commit}
    />
  );
}

function Control({ table, own: { name, help, kind } }: { table: Path; own: Key }): JSX.Element {
  const path = [...table, name];
  const bound: Bound = { path, label: spaced(name), help, usual: LEFT_OUT };
  // An empty `[setup]` is left out of the file.
  if (table.length === 1 && kind.type !== "words") bound.write = (doc, to) => putTidily(doc, path, to, 0);
  switch (kind.type) {
    case "flag":
      return (
        <ChoiceField
          {...bound}
          options={[true, false].map((value) => ({ value, label: value ? "Yes" : "No" }))}
        />
      );
    case "number":
      return <NumberField {...bound} signed={(kind.min ?? 0) < 0} />;
    case "word":
      return (
        <ChoiceField {...bound} options={kind.options.map((value) => ({ value, label: spaced(value) }))} />
      );
    case "words":
      return <Several {...bound} options={kind.options} />;
    case "numbers":
      return <NumbersField {...bound} />;
    case "text":
      return <TextField {...bound} />;
    case "other":
      return <Written {...bound} />;
  }
}

/** A table that could not be reached has no form of its own, and takes that of another of its sort. */
function useForm(path: Path): Key[] {
  const { proof, mustered } = useEditor().manuscript;
  const formOf = (table?: Mustered): Key[] => proof.value?.forms[table?.form ?? -1] ?? [];
  const [own, sort] = [formOf(mustered.value.get(keyOf(path))), sortOf(path)];
  if (own.length || !sort) return own;
  return formOf(proof.value?.tables.find((one) => sortOf(one.path) === sort && formOf(one).length));
}

/** Keys that no control shows. They are kept until the designer takes them out. */
export function Strays({ path, known }: { path: Path; known: string[] }): JSX.Element {
  const editor = useEditor();
  const strays = Object.entries(tableAt(editor.doc, path)).filter(([key]) => !known.includes(key));
  return (
    <>
      {strays.map(([key, value]) => (
        <Keyed key={key} path={[...path, key]}>
          <div class="field-row stray">
            <code>{`${key} = ${inline(value)}`}</code>
            <button type="button" onClick={() => editor.edit(put(editor.doc, [...path, key], undefined))}>
              Take it out
            </button>
          </div>
        </Keyed>
      ))}
      <Faults path={path} own />
    </>
  );
}

type Props = { path: Path; shared: string[]; folded?: string; children?: ComponentChildren };

/** With `folded`, the keys that were left out when it opened are put away until they are wanted. */
export function OwnKeys({ path, shared, folded, children }: Props): JSX.Element {
  const { doc, manuscript } = useEditor();
  const form = useForm(path).filter(({ name }) => !shared.includes(name));
  const stated = useMemo(() => new Set(Object.keys(tableAt(doc, path))), [doc.ruleset]);
  for (const { name } of form) {
    // A key that is missing is a fault of its table.
    const names = (flaw: Flaw): boolean =>
      within(flaw.path, [...path, name]) || (samePath(flaw.path, path) && flaw.fault.includes(`\`${name}\``));
    if (manuscript.faults.value.some(names)) stated.add(name);
  }
  const rest = folded && form.length > 4 ? form.filter(({ name }) => !stated.has(name)) : [];
  const controls = (keys: Key[]): JSX.Element[] =>
    keys.map((own) => <Control key={own.name} table={path} own={own} />);
  return (
    <>
      {controls(form.filter((own) => !rest.includes(own)))}
      <Strays path={path} known={[...shared, ...form.map(({ name }) => name)]} />
      {children}
      {rest.length > 0 && (
        <details class="more">
          <summary>
            {folded}{" "}
            <span class="faint">{rest.map(({ name }) => spaced(name).toLowerCase()).join(", ")}</span>
          </summary>
          {controls(rest)}
        </details>
      )}
    </>
  );
}

/** How the rules came to what they did. */
export function Working({ path }: { path: Path }): JSX.Element | null {
  const notes = useEditor().manuscript.mustered.value.get(keyOf(path))?.working ?? [];
  if (!notes.length) return null;
  return (
    <ul class="reckoned" aria-label="The working">
      {notes.map(({ text, rule }, nth) => (
        <li key={nth}>
          <Said text={stopped(capital(text))} /> <RuleChip rule={rule} />
        </li>
      ))}
    </ul>
  );
}
