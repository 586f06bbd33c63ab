/** The parts of the screen that a prompt can point at, or wait to see pressed. */
export const CONTROLS = {
  end: ".bar .ending",
  why: ".dispatch:has(.die) .asides [aria-expanded]",
  origin: ".dispatch .cite",
  score: ".victory > summary",
};

export type Control = keyof typeof CONTROLS;

export const controlsAt = (element: Element): Control[] =>
  (Object.keys(CONTROLS) as Control[]).filter((control) => element.closest(CONTROLS[control]));
