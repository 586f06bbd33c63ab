import type { JSX } from "preact";
import { Switch } from "../common/bits";
import { Typed } from "../common/Typed";

type Props = {
  /** Where it is within its rule, in a house-rule file's words. */
  path: string[];
  value: unknown;
  usual: unknown;
  set: (value: unknown) => void;
};

const isWords = (list: unknown): boolean =>
  Array.isArray(list) && list.every((one) => typeof one === "string");

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** What was typed for a number. Anything else is left as text, for the server to name. */
export const typedNumber = (text: string): number | string =>
  /^\s*[-+−]?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text.replace("−", "-")) : text;

function Box({ path, value, usual, set }: Props): JSX.Element {
  const shown = (one: unknown): string => (Array.isArray(one) ? one.join(", ") : String(one));
  const read = (text: string): unknown => {
    if (Array.isArray(usual)) return text.split(/[\s,]+/).filter(Boolean);
    return typeof usual === "number" ? typedNumber(text) : text.trim();
  };
  const changed = !same(value, usual);
  return (
    <Typed
      type="text"
      aria-label={path.join(" ")}
      class={changed ? "changed" : undefined}
      title={changed ? `Linstock's is ${shown(usual)}` : undefined}
      size={Math.max(shown(value).length, 2)}
      value={shown(value)}
      commit={(box) => set(read(box.value))}
    />
  );
}

/** A box for every number and word of a rule, laid out as its tables are. */
export function Numbers(props: Props): JSX.Element {
  const { path, value, usual, set } = props;
  if (typeof value === "boolean") {
    return (
      <Switch on={value} onChange={set}>
        <span class="unseen">{path.join(" ")}</span>
      </Switch>
    );
  }
  if (typeof value !== "object" || value === null || isWords(usual)) return <Box {...props} />;
  const inner = (key: string | number, one: unknown, put: (to: unknown) => unknown): JSX.Element => (
    <Numbers
      key={key}
      path={[...path, typeof key === "number" ? `${key + 1}` : key]}
      value={one}
      usual={(usual as Record<string, unknown> | undefined)?.[key] ?? one}
      set={(to) => set(put(to))}
    />
  );
  if (Array.isArray(value)) {
    const rows = value.some((one) => typeof one === "object");
    return (
      <span class={rows ? "boxes stacked" : "boxes"}>
        {value.map((one, nth) => inner(nth, one, (to) => value.with(nth, to)))}
      </span>
    );
  }
  return (
    <dl class="boxes">
      {Object.entries(value).map(([key, one]) => (
        <div key={key} class={typeof one === "object" ? "whole" : undefined}>
          <dt>{key.replaceAll("-", " ")}</dt>
          <dd>{inner(key, one, (to) => ({ ...value, [key]: to }))}</dd>
        </div>
      ))}
    </dl>
  );
}
