/** A form's handler, which keeps the browser from loading another page. */
export const submitted =
  (act: () => unknown) =>
  (event: Event): void => {
    event.preventDefault();
    act();
  };
