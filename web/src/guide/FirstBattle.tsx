import type { JSX } from "preact";

/** The start page's offer of the guided battle. */
export function FirstBattle({ begin }: { begin: () => void }): JSX.Element {
  return (
    <section class="first-battle" aria-label="Your first battle">
      <div>
        <h2>New to Linstock?</h2>
        <p>
          Learn by playing: four stands a side and three turns, with a guide at each step. About ten minutes.
        </p>
      </div>
      <button type="button" class="primary" onClick={begin}>
        Play the guided battle
      </button>
    </section>
  );
}
