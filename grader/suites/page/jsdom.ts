// What a suite gets for importing jsdom. Each page that it makes is a real one in the sandbox, with a mirror here.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Jsdom } from '../../languages/javascript/page/window.ts';
import { childrenOf, DOCTYPE, type DomWindow } from '../../protocol/page/dom.ts';
import type { PageOptions } from '../../protocol/page/operations.ts';

interface JsdomOptions extends Partial<Pick<PageOptions, 'url' | 'runScripts' | 'pretendToBeVisual'>> {
  resources?: unknown;
  beforeParse?(window: DomWindow): void;
}

export interface PageMaker {
  open(options: PageOptions, beforeParse?: (window: DomWindow) => void): DomWindow;
  /** The sandbox's address for one that names a file of the assignment's. */
  inSandbox(url: string): string;
  /** The student's style sheet at an address in the sandbox. */
  styleAt(url: string): string | undefined;
}

export function jsdomModule(real: Jsdom, { open, inSandbox, styleAt }: PageMaker): object {
  class JSDOM {
    readonly window: DomWindow;

    constructor(html: unknown = '', options: JsdomOptions = {}) {
      const { url = 'about:blank', runScripts, pretendToBeVisual, beforeParse } = options;
      const resources = options.resources ? ('usable' as const) : undefined;
      const page = { html: `${html}`, url: inSandbox(`${url}`), runScripts, pretendToBeVisual, resources };
      this.window = open({ library: 'jsdom', isGlobal: false, ...page }, beforeParse);
      if (resources) addLinkedStyles(this.window, styleAt);
    }

    static async fromFile(path: string, options: JsdomOptions = {}): Promise<JSDOM> {
      return new JSDOM(readFileSync(path, 'utf8'), { url: pathToFileURL(resolve(path)).href, ...options });
    }

    static fragment(html: string): unknown {
      return Reflect.apply(Reflect.get(real.JSDOM, 'fragment'), real.JSDOM, [html]);
    }

    serialize(): string {
      return childrenOf(this.window.document)
        .map((node) =>
          node.nodeType === DOCTYPE ? `<!DOCTYPE ${node.nodeName}>` : (Reflect.get(node, 'outerHTML') ?? ''),
        )
        .join('');
    }
  }
  return { ...real, JSDOM };
}

/** A mirror loads nothing, so it is handed the sheets that the page links to. jsdom has no public way to add one. */
function addLinkedStyles({ document }: DomWindow, styleAt: PageMaker['styleAt']): void {
  const { styleSheets } = document;
  const inside = Object.getOwnPropertySymbols(styleSheets).find(({ description }) => description === 'impl');
  for (const link of document.querySelectorAll('link[rel~="stylesheet" i]')) {
    const style = document.createElement('style');
    style.textContent = styleAt(Reflect.get(link, 'href')) ?? '';
    link.parentNode?.insertBefore(style, link);
    const sheet: unknown = Reflect.get(style, 'sheet');
    link.parentNode?.removeChild(style);
    if (sheet) Reflect.get(styleSheets, inside as symbol)._add(sheet);
  }
}
