import type { ComponentChildren, JSX } from "preact";

export const tomlAddress = (text: string): string =>
  `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;

/** Saves a scenario, a roster or house rules as `name`.toml. */
export function Download(props: { name: string; text: string; children: ComponentChildren }): JSX.Element {
  return (
    <a class="button" download={`${props.name}.toml`} href={tomlAddress(props.text)}>
      {props.children}
    </a>
  );
}
