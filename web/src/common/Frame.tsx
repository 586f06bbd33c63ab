import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Link } from "./address";

type Props = {
  /** For the browser's tab. */
  title: string;
  class?: string;
  /** What goes in the banner, before the way home. */
  ways?: ComponentChildren;
  children: ComponentChildren;
};

/** What every page but the start page and the tables has round it. */
export function Frame({ title, ways, children, ...rest }: Props): JSX.Element {
  useEffect(() => {
    document.title = `${title} · Linstock`;
  }, [title]);
  return (
    <div class="page">
      <header class="banner slim">
        <h1>Linstock</h1>
        {ways}
        <Link to="/">All battles</Link>
      </header>
      <main class={rest.class}>{children}</main>
    </div>
  );
}
