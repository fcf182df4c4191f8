// Opens a window in either DOM library. The guest opens real ones, and the host mirrors.
import type { DomWindow } from '../../../protocol/page/dom.ts';
import type { PageOptions } from '../../../protocol/page/operations.ts';

export interface OpenWindow {
  window: DomWindow;
  /** The names of its own members. */
  names(): string[];
  /** Changes the address, and loads nothing. */
  setAddress(href: string): void;
  observe(start: () => void): void;
  close(): void;
}

export interface Jsdom {
  JSDOM: new (
    html: string,
    options: object,
  ) => { window: DomWindow & { close(): void }; reconfigure(options: { url: string }): void };
  VirtualConsole: new () => { on(name: string, listener: (...args: unknown[]) => void): void };
}

interface HappyDom {
  GlobalWindow: new (
    options: object,
  ) => DomWindow & { happyDOM: { setURL(url: string): void; abort(): unknown } };
}

/** A mirror runs and loads nothing. Versions of happy-dom name these differently. */
const INERT = {
  disableJavaScriptEvaluation: true,
  enableJavaScriptEvaluation: false,
  disableJavaScriptFileLoading: true,
  disableCSSFileLoading: true,
  disableIframePageLoading: true,
  navigation: {
    disableMainFrameNavigation: true,
    disableChildFrameNavigation: true,
    disableChildPageNavigation: true,
  },
  fetch: { interceptor: { beforeAsyncRequest: refuseToLoad, beforeSyncRequest: refuseToLoad } },
};

/** On Node 20, a window that runs scripts does not list its classes. So another one is asked. */
let jsdomNames: string[] | undefined;

/** `prepare` runs before any of the HTML is parsed. */
export function openWindow(
  library: unknown,
  options: PageOptions,
  isMirror: boolean,
  prepare: (opened: OpenWindow) => void,
): OpenWindow {
  return options.library === 'jsdom'
    ? openJsdom(library as Jsdom, options, isMirror, prepare)
    : openHappyDom(library as HappyDom, options, isMirror, prepare);
}

function openJsdom(
  { JSDOM, VirtualConsole }: Jsdom,
  { html, url, runScripts, resources, pretendToBeVisual }: PageOptions,
  isMirror: boolean,
  prepare: (opened: OpenWindow) => void,
): OpenWindow {
  const virtualConsole = new VirtualConsole();
  for (const name of isMirror ? [] : (['log', 'info', 'warn', 'error', 'debug', 'table'] as const))
    virtualConsole.on(name, (...args) => Reflect.apply(console[name], console, args));
  const opened = {
    names: () =>
      (jsdomNames ??= Object.getOwnPropertyNames(new JSDOM('', { pretendToBeVisual: true }).window)),
    setAddress: (href: string) => dom.reconfigure({ url: href }),
    observe: (start: () => void) => start(),
  };
  const whole = (window: DomWindow & { close(): void }): OpenWindow => ({
    ...opened,
    window,
    close: () => window.close(),
  });
  const dom: InstanceType<Jsdom['JSDOM']> = new JSDOM(isMirror ? '' : html, {
    ...{ url, pretendToBeVisual, virtualConsole },
    ...(!isMirror && { runScripts, resources, beforeParse: (window: never) => prepare(whole(window)) }),
  });
  if (isMirror) prepare(whole(dom.window));
  return whole(dom.window);
}

function openHappyDom(
  { GlobalWindow }: HappyDom,
  { url }: PageOptions,
  isMirror: boolean,
  prepare: (opened: OpenWindow) => void,
): OpenWindow {
  const window = new GlobalWindow({ url, settings: isMirror ? INERT : {} });
  const held: unknown[] = [];
  const opened: OpenWindow = {
    window,
    names: () => Object.getOwnPropertyNames(window),
    setAddress: (href) => window.happyDOM.setURL(href),
    // happy-dom holds an observer's listener only weakly, so a garbage collection would end the observing.
    observe(start) {
      const Weak = WeakRef;
      globalThis.WeakRef = class<T extends WeakKey> extends Weak<T> {
        constructor(target: T) {
          super(target);
          held.push(target);
        }
      };
      try {
        start();
      } finally {
        globalThis.WeakRef = Weak;
      }
    },
    close: () => void window.happyDOM.abort(),
  };
  prepare(opened);
  return opened;
}

function refuseToLoad(): never {
  throw new Error('The copy of the page that the tests look at loads nothing.');
}
