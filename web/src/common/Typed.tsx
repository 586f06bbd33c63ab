import type { InputHTMLAttributes, JSX } from "preact";
import { useState } from "preact/hooks";

type Props = Pick<
  InputHTMLAttributes,
  | "aria-label"
  | "class"
  | "inputMode"
  | "max"
  | "min"
  | "placeholder"
  | "required"
  | "size"
  | "step"
  | "title"
> & {
  type: "number" | "text";
  value: string | number;
  commit: (box: HTMLInputElement) => void;
};

/** A box that is read when it is left. What is half typed outlasts any reply from the server. */
export function Typed({ value, commit, ...box }: Props): JSX.Element {
  const [typing, setTyping] = useState<string>();
  return (
    <input
      // The types cannot see that either kind of box suits these attributes.
      {...(box as InputHTMLAttributes<HTMLInputElement>)}
      value={typing ?? value}
      onInput={({ currentTarget }) => setTyping(currentTarget.value)}
      onChange={({ currentTarget }) => {
        commit(currentTarget);
        setTyping(undefined);
      }}
      onBlur={() => setTyping(undefined)}
    />
  );
}
