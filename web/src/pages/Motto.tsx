import type { JSX } from "preact";

export function Motto(): JSX.Element {
  return (
    <div>
      <h1>Linstock</h1>
      <p>Horse-and-musket battles on the tabletop, with every rule enforced and explained.</p>
    </div>
  );
}
