// Opens a page in the sandbox, and the mirror of it that the suite sees. protocol/page/page.ts tells how they agree.
import type { Connection } from '../../bridge/connection.ts';
import { isSpy } from '../../bridge/host-objects.ts';
import { type OpenWindow, openWindow } from '../../languages/javascript/page/window.ts';
import { TooLargeError } from '../../protocol/messages.ts';
import type { DomWindow } from '../../protocol/page/dom.ts';
import type { PageOptions } from '../../protocol/page/operations.ts';
import { Page } from '../../protocol/page/page.ts';
import { Pages } from '../../protocol/page/pages.ts';
import { forwardActions } from './forward.ts';
import { revealNames } from './names.ts';
import type { Story } from './story.ts';

/** For one suite file: the nodes that a submission may make, and the text that it may send about them. */
const MOST_NODES = 200_000;
const MOST_CHARACTERS = 256_000_000;

export class Mirrors {
  readonly #pages = new Pages(true);
  readonly #room = { nodes: MOST_NODES, characters: MOST_CHARACTERS };
  readonly #spiedNodes = new Set<object>();
  readonly #undoings: (() => void)[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly story: Story,
    private readonly spiedOn: string[],
  ) {
    connection.rider = this.#pages;
    this.#pages.onChanges = ({ length }) => {
      this.#room.characters -= length;
      if (this.#room.characters < 0) throw new TooLargeError();
    };
    if (spiedOn.length > 0) connection.patches.beforeLooking = () => this.#findSpiedNodes();
  }

  /** `beforeParse` may prepare the window before any of the student's scripts runs. */
  open(library: unknown, options: PageOptions, beforeParse?: (window: DomWindow) => void): DomWindow {
    const { connection, story } = this;
    const { window, close } = openWindow(library, options, true, (opened) => this.#prepare(opened, options));
    this.#undoings.unshift(close);
    story.window = window;
    const onError = (error: unknown): void => story.threw(error, options.isGlobal);
    // The HTML may hold a hidden test's input.
    if (!options.isGlobal) connection.callCount++;
    connection.request('page', ['open', JSON.stringify(options), onError, () => void beforeParse?.(window)]);
    return window;
  }

  close(): void {
    for (const page of this.#pages.open) page.close();
    for (const undo of this.#undoings.splice(0).reverse()) undo();
  }

  #prepare({ window, setAddress, observe }: OpenWindow, { isGlobal }: PageOptions): void {
    const { connection } = this;
    requireInert(window);
    const page = new Page(window, {
      isMirror: true,
      room: this.#room,
      // user-event learns of a script's change through the control's own property.
      assign: (control, key, value) => Reflect.set(control, key, value),
      revive: (text) => text,
      ...{ setAddress, observe },
    });
    this.#pages.add(page);
    this.#undoings.push(forwardActions(page, this.#pages, connection, this.story));
    this.#undoings.push(revealNames(isGlobal ? globalThis : window, window, connection));
    // A suite may make the page's classes global, for the submission too.
    for (const name of isGlobal ? [] : Object.getOwnPropertyNames(window))
      if (/^[A-Z]/.test(name) && !isLanguages(name, window)) this.#pages.name(page, name);
    for (const path of [...(isGlobal ? [] : ['window']), ...this.spiedOn]) {
      // The window has the language's own classes too.
      const isPages = !path.endsWith('.prototype') || !isLanguages(path.split('.')[0] as string, window);
      const object = isPages && this.#pages.name(page, path);
      if (object) connection.patches.watchTwin(object);
    }
  }

  #findSpiedNodes(): void {
    const isGuests = (value: unknown): boolean => this.connection.isSubmissions(value);
    for (const page of this.#pages.open) {
      for (const node of page.nodes()) {
        if (node === page.window.document || this.#spiedNodes.has(node)) continue;
        const keys = Object.getOwnPropertyNames(node).filter((key) =>
          isSpy(Object.getOwnPropertyDescriptor(node, key)?.value, isGuests),
        );
        if (keys.length === 0) continue;
        this.#spiedNodes.add(node);
        this.connection.patches.watchTwin(node, keys);
      }
    }
  }
}

function isLanguages(name: string, window: DomWindow): boolean {
  return window[name] === Reflect.get(globalThis, name);
}

/** A library whose settings have changed must stop the grading, and not run a student's markup here. */
function requireInert({ document }: DomWindow): void {
  const code = 'document.title = "ran"';
  const [script, button] = [document.createElement('script'), document.createElement('button')];
  script.textContent = code;
  button.setAttribute('onclick', code);
  for (const node of [script, button]) document.body?.insertBefore(node, null);
  Reflect.apply(Reflect.get(button, 'click'), button, []);
  for (const node of [script, button]) document.body?.removeChild(node);
  if (Reflect.get(document, 'title') === 'ran')
    throw new Error('This version of the DOM library cannot be kept from running scripts.');
}
