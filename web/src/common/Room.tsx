import type { ComponentChildren, JSX } from "preact";

/** A page with one thing to say. */
export function Room({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <main class="waiting-room">
      <h1>{title}</h1>
      {children}
    </main>
  );
}
