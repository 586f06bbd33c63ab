/** On a phone a focused box brings up a keyboard, which would hide the buttons. */
export const byTouch = (): boolean => matchMedia("(pointer: coarse)").matches;
