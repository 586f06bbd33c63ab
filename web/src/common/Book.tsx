import { type Signal, signal } from "@preact/signals";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { Origin, Remark, RuleView, Setting } from "../wire";
import { Dialog } from "./Dialog";
import { convert, type Unit, unitOf } from "./measure";
import { preferences } from "./memory";
import { ORIGINS } from "./words";

/** The rules in force, and the battle that they are for, if there is one. */
type Lore = Pick<Setting, "about" | "rules"> & Partial<Pick<Setting, "scenario">>;

type Book = { setting: Lore; rules: Map<string, RuleView>; open: Signal<string | null> };

const UNSCALED = { yards_per_inch: null, own: null, scale: null };

const Context = createContext<Book | null>(null);

export function useBook(): Book {
  const book = useContext(Context);
  if (!book) throw new Error("a rule is cited outside a RuleBook");
  return book;
}

export const useUnit = (): Unit =>
  unitOf(useBook().setting.scenario?.measure ?? UNSCALED, preferences.yardstick.value);

/** Lets everything inside it cite the rules in force, and shows the one that is clicked. */
export function RuleBook(props: { setting: Lore; children: ComponentChildren }): JSX.Element {
  const { setting } = props;
  const book = useMemo(
    (): Book => ({
      setting,
      rules: new Map(setting.rules.map((rule) => [rule.id, rule])),
      open: signal(null),
    }),
    [setting],
  );
  return (
    <Context.Provider value={book}>
      {props.children}
      <OpenRule />
    </Context.Provider>
  );
}

function OpenRule(): JSX.Element | null {
  const { rules, open } = useBook();
  const rule = rules.get(open.value ?? "");
  if (!rule) return null;
  const close = (): void => {
    open.value = null;
  };
  return (
    <Dialog title={rule.title} class="small" onClose={close}>
      <RuleText rule={rule} />
      <p class="origin-note">
        <OriginChip origin={rule.origin} /> {ORIGINS[rule.origin].meaning}
      </p>
    </Dialog>
  );
}

/** One of the server's sentences, in the player's measure. */
export function Said({ text }: { text: string }): JSX.Element {
  return <>{convert(text, useUnit())}</>;
}

export function OriginChip({ origin }: { origin: Origin }): JSX.Element {
  return <span class={`chip ${origin}`}>{ORIGINS[origin].name}</span>;
}

function Values({ value }: { value: unknown }): JSX.Element {
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return <>{value.join(", ")}</>;
  if (typeof value !== "object" || value === null) return <>{String(value)}</>;
  return (
    <dl class="values">
      {Object.entries(value).map(([key, inner]) => (
        <div key={key}>
          <dt>{key}</dt>
          <dd>
            <Values value={inner} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** `children` stand in for the list of its numbers. */
export function RuleText({ rule, children }: { rule: RuleView; children?: ComponentChildren }): JSX.Element {
  const { on: _, ...numbers } = rule.values;
  const notes = [
    rule.section && `section ${rule.section}`,
    rule.on !== null && `option, ${rule.on ? "on" : "off"}`,
    rule.advice && "advice: nothing to enforce",
  ];
  return (
    <>
      <p>
        <Said text={rule.text} />
      </p>
      {children}
      {!children && Object.keys(numbers).length > 0 && (
        <details class="numbers">
          <summary>Its numbers, as a house-rule file names them</summary>
          <Values value={numbers} />
        </details>
      )}
      <p class="faint">
        <code>{rule.id}</code>
        {notes.map((note) => note && ` · ${note}`)}
      </p>
    </>
  );
}

type CiteProps = { rule: string | null; class?: string; children?: ComponentChildren };

/** Anything that opens a rule when clicked. */
export function Cite({ rule, children, ...rest }: CiteProps): JSX.Element {
  const { rules, open } = useBook();
  const found = rules.get(rule ?? "");
  if (!found) return <span class={rest.class}>{children}</span>;
  const show = (): void => {
    open.value = found.id;
  };
  return (
    <button type="button" class={`cite ${rest.class ?? ""}`} title={`Rule: ${found.title}`} onClick={show}>
      {children}
    </button>
  );
}

/** The origin of a rule, by its id. */
export function OriginOf({ rule }: { rule: string | null }): JSX.Element | null {
  const found = useBook().rules.get(rule ?? "");
  return found ? <OriginChip origin={found.origin} /> : null;
}

/** A rule's origin, and with `named` its title, as a way to the rule. */
export function RuleChip({ rule, named }: { rule: string | null; named?: boolean }): JSX.Element | null {
  const found = useBook().rules.get(rule ?? "");
  if (!found) return null;
  return (
    <Cite rule={rule} class="rule-chip">
      <span class={named ? "rule-name" : "unseen"}>{found.title}</span> <OriginChip origin={found.origin} />
    </Cite>
  );
}

const MARKS = { plain: "•", good: "✓", warning: "!", bad: "✕" };

export function Remarks({ remarks }: { remarks: Remark[] }): JSX.Element | null {
  if (!remarks.length) return null;
  return (
    <ul class="remarks">
      {remarks.map(({ text, rule, tone }, nth) => (
        <li key={nth} class={tone}>
          <span class="mark" aria-hidden="true">
            {MARKS[tone]}
          </span>
          <span>
            <Said text={text} /> <RuleChip rule={rule} />
          </span>
        </li>
      ))}
    </ul>
  );
}
