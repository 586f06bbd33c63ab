import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Link } from "../common/address";

/** What the lab's pages have round them. */
export function Frame(props: { class: string; children: ComponentChildren }): JSX.Element {
  useEffect(() => {
    document.title = "Play-test · Linstock";
  }, []);
  return (
    <div class="page">
      <header class="banner slim">
        <h1>Linstock</h1>
        <Link to="/lab">Play-tests</Link>
        <Link to="/">All battles</Link>
      </header>
      <main class={props.class}>{props.children}</main>
    </div>
  );
}
