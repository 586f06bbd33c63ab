import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

type Props = {
  title: string;
  class?: string;
  /** Left out, the dialog can be left only by its own buttons. */
  onClose?: () => void;
  buttons?: ComponentChildren;
  children: ComponentChildren;
};

export function Dialog({ title, onClose, buttons, children, ...rest }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-first], footer .primary")?.focus();
    return () => dialog?.close();
  }, []);
  const cancel = (event: Event): void => {
    event.preventDefault();
    onClose?.();
  };
  // A browser closes any dialog on a second Esc, even one that must be answered.
  const closed = (): void => {
    if (element.current?.isConnected && !element.current.open) element.current.showModal();
  };
  return (
    <dialog
      ref={element}
      class={rest.class}
      aria-labelledby={heading}
      onCancel={cancel}
      onClose={closed}
      onPointerDown={(event) => event.target === element.current && onClose?.()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        {onClose && (
          <button type="button" class="quiet close" aria-label="Close" onClick={onClose}>
            ×
          </button>
        )}
      </header>
      <div class="matter">{children}</div>
      {buttons && <footer>{buttons}</footer>}
    </dialog>
  );
}

type Question = {
  title: string;
  text: string;
  yes: string;
  no: string;
  onYes: () => void;
  onNo: () => void;
  children?: ComponentChildren;
};

export function Confirm({ title, text, yes, no, onYes, onNo, children }: Question): JSX.Element {
  const buttons = (
    <>
      <button type="button" onClick={onNo}>
        {no}
      </button>
      <button type="button" class="primary" onClick={onYes}>
        {yes}
      </button>
    </>
  );
  return (
    <Dialog title={title} class="small" onClose={onNo} buttons={buttons}>
      <p>{text}</p>
      {children}
    </Dialog>
  );
}
