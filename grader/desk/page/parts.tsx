// Small pieces that several screens use.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export function Dialog(props: {
  title: string;
  isWide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('input, textarea')?.focus();
    // Closing gives the focus back to where it was.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={props.isWide ? 'wide' : ''} aria-label={props.title} onCancel={props.onClose}>
      <header class="row">
        <h2 class="grow">{props.title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={props.onClose}>
          ✕
        </button>
      </header>
      {props.children}
    </dialog>
  );
}

export function Button(props: {
  onClick(): unknown;
  look?: 'primary' | 'quiet';
  shortcut?: string;
  label?: string;
  disabled?: boolean;
  pressed?: boolean;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class={props.look}
      aria-label={props.label}
      aria-keyshortcuts={props.shortcut}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      {props.children}
      {props.shortcut && (
        <span class="key" aria-hidden="true">
          {props.shortcut}
        </span>
      )}
    </button>
  );
}

/** Takes the focus when its screen opens, so that a screen reader says where the marker is. */
export function Title({ children }: { children: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Waiting({ error, retry }: { error?: string; retry(): unknown }) {
  if (!error) return <p class="empty loading">Loading…</p>;
  return (
    <div class="empty" role="alert">
      <h2>This could not be loaded</h2>
      <p>{error}</p>
      <Button onClick={retry}>Try again</Button>
    </div>
  );
}

export function Section(props: { title: string; action?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section aria-label={props.title}>
      <header class="row">
        <h2 class="grow">{props.title}</h2>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}
