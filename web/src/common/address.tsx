import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { isForgetful } from "./memory";

export const address = signal(location.pathname);

addEventListener("popstate", () => {
  address.value = location.pathname;
});

/** Rises when the page is to be opened afresh at the same address. */
export const openings = signal(0);

export function reopen(): void {
  openings.value++;
}

// A link that differs from the open page only in its token loads nothing by itself.
addEventListener("hashchange", () => {
  if (location.hash && !document.getElementById(location.hash.slice(1))) reopen();
});

/** Takes a token out of sight once it is kept. A browser that keeps nothing needs it in the address. */
export function dropFragment(): void {
  if (!isForgetful()) history.replaceState(null, "", location.pathname);
}

export function go(to: string): void {
  history.pushState(null, "", to);
  address.value = to;
  scrollTo(0, 0);
}

export function Link(props: { to: string; class?: string; children: ComponentChildren }): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(props.to);
  };
  return (
    <a href={props.to} class={props.class} onClick={follow}>
      {props.children}
    </a>
  );
}
