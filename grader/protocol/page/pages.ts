// The pages that are open on one side, and how their objects cross.
import { types } from 'node:util';
import { expectList, expectText } from '../data-kinds.ts';
import { ProtocolError } from '../messages.ts';
import type { Crossing, Rider } from '../side.ts';
import type { DomNode } from './dom.ts';
import type { Page, PageChanges } from './page.ts';

const ATTRIBUTE = 2;
/** The guest may hand over these. Anything else, such as a prototype, it may only be given. */
const EVERYDAY = ['window', 'location', 'history', 'navigator', 'localStorage', 'sessionStorage'];

export class Pages implements Rider {
  readonly open: Page[] = [];
  /** Hears of the text of all changes, in either direction. */
  onChanges: (text: string) => void = () => {};
  /** The objects besides nodes that each side has its own of, such as `Storage.prototype`. */
  readonly #named = new Map<unknown, [page: number, path: string]>();
  readonly #byPrototype = new Map<unknown, number>();
  readonly #listPrototypes = new Set<unknown>();
  #isCollecting = false;

  constructor(private readonly isMirror: boolean) {}

  add(page: Page): void {
    const index = this.open.push(page) - 1;
    this.#byPrototype.set(page.window.Node.prototype, index);
    for (const name of ['NodeList', 'HTMLCollection'])
      this.#listPrototypes.add(this.#at(page, `${name}.prototype`));
    for (const path of EVERYDAY) this.name(page, path);
  }

  /** Lets an object of the page cross as the other side's own, and returns it. */
  name(page: Page, path: string): object | undefined {
    const object = this.#at(page, path);
    if (object) this.#named.set(object, [this.open.indexOf(page), path]);
    return object;
  }

  holds(object: object): boolean {
    return this.#named.has(object) || this.#prototypeIn(object, this.#byPrototype) !== undefined;
  }

  crossingOf(object: object): Crossing | undefined {
    const named = this.#named.get(object);
    if (named) return { as: 'remote', kind: 'page', details: named };
    if (this.isMirror && this.#prototypeIn(object, this.#listPrototypes))
      return { as: 'remote', kind: 'page', details: ['list', ...Array.from(object as ArrayLike<unknown>)] };
    const index = this.#byPrototype.get(this.#prototypeIn(object, this.#byPrototype));
    // A class's prototype inherits from Node's too.
    if (index === undefined || Object.hasOwn(object, 'constructor')) return undefined;
    if ((object as DomNode).nodeType === ATTRIBUTE) return undefined;
    return { as: 'remote', kind: 'page', details: [index, this.open[index]?.idOf(object as DomNode)] };
  }

  standIn([index, ...rest]: unknown[]): object {
    if (index === 'list' && !this.isMirror)
      return Object.assign(rest, { item: (at: number) => rest[at] ?? null });
    const [page, [name]] = [this.#page(index), rest];
    if (typeof name !== 'string') return page.node(name);
    const object = !this.isMirror || EVERYDAY.includes(name) ? this.name(page, name) : undefined;
    if (!object) throw new ProtocolError('a part of a page is unknown');
    return object;
  }

  collect(): () => string | undefined {
    // Looking at a page may itself send a message, as reading the clock does.
    if (this.#isCollecting || this.open.some(({ isApplying }) => isApplying)) return () => undefined;
    const all = this.open.map((): PageChanges => ({ nodes: [], facts: [] }));
    const gather = (withFacts: boolean): void => {
      this.#isCollecting = true;
      try {
        for (const [index, changes] of all.entries()) this.open[index]?.collect(changes, withFacts);
      } finally {
        this.#isCollecting = false;
      }
    };
    gather(true);
    return () => {
      gather(false);
      const changed = [...all.entries()].filter(([, { nodes, facts }]) => nodes.length + facts.length > 0);
      if (changed.length === 0) return undefined;
      const text = JSON.stringify(changed);
      this.onChanges(text);
      return text;
    };
  }

  receive(text: unknown): () => void {
    this.onChanges(expectText(text));
    const appliers = expectList(JSON.parse(text as string)).map((entry) => {
      const [index, changes] = expectList(entry);
      return this.#page(index).receive(changes as PageChanges);
    });
    return () => {
      for (const apply of appliers) apply();
    };
  }

  #page(index: unknown): Page {
    const page = typeof index === 'number' && this.open[index];
    if (!page) throw new ProtocolError('a page is unknown');
    return page;
  }

  #at({ window }: Page, path: string): object | undefined {
    try {
      return path === 'window'
        ? window
        : path.split('.').reduce<object>((owner, key) => Reflect.get(owner, key), window);
    } catch {
      // A page that has no origin has no storage.
      return undefined;
    }
  }

  /** Unlike `instanceof`, this never wakes a handle among the prototypes. */
  #prototypeIn(object: object, known: { has(prototype: unknown): boolean }): object | undefined {
    for (
      let one = Object.getPrototypeOf(object);
      one && !types.isProxy(one);
      one = Object.getPrototypeOf(one)
    )
      if (known.has(one)) return one;
    return undefined;
  }
}
