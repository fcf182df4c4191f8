/*
 * A page exists twice. The real one is in the sandbox, with the student's scripts and listeners. The suite looks at
 * a mirror, which holds the same nodes and runs nothing. Either side may change its copy, and each message carries
 * the new state of whatever has changed. So all that a submission can tell a query is what its page looks like.
 */
import { ProtocolError, TooLargeError } from '../messages.ts';
import { attempt, type DomNode, type DomWindow, ELEMENT, outwardOf } from './dom.ts';
import { type Assign, controlFact, type Fact, storageFact } from './facts.ts';
import {
  createNode,
  describeNode,
  innerOf,
  type NodeState,
  placeChildren,
  removeOtherChildren,
  setContents,
} from './nodes.ts';

const MANY_FACTS = 50;
const WATCHED = { childList: true, attributes: true, characterData: true };

/** A form control's fact is known by the control's id. */
type FactKey = string | number;

export interface PageChanges {
  nodes: NodeState[];
  facts: [key: FactKey, json: string][];
}

/** All that differs between the two copies. */
export interface PageSide {
  isMirror: boolean;
  /** How many more nodes the other side may make this one hold. Pages may share it. */
  room: { nodes: number };
  assign: Assign;
  setAddress(href: string): void;
  /** Turns text from the other side into what this side should hold. */
  revive(text: string): string;
  /** Keeps an observer working for as long as the page is open. */
  observe(start: () => void): void;
}

export class Page {
  /** While this is set, what happens to the page is not this side's own doing. */
  isApplying = false;

  readonly #ids = new Map<DomNode, number>();
  readonly #nodes = new Map<unknown, DomNode>();
  readonly #changed = new Set<DomNode>();
  readonly #observer: InstanceType<DomWindow['MutationObserver']>;
  /** Each with the value that both sides last agreed on. */
  readonly #facts = new Map<FactKey, Fact & { agreed?: string }>();
  #nextId: number;

  constructor(
    readonly window: DomWindow,
    private readonly side: PageSide,
  ) {
    const { document } = window;
    this.#nextId = side.isMirror ? 2 : 1;
    this.#observer = new window.MutationObserver((records) => this.#note(records));
    this.#add(0, document);
    if (!side.isMirror) this.#changed.add(document);

    const { focus, blur } = window.HTMLElement.prototype;
    const facts: Record<string, Fact | undefined> = {
      focus: {
        read: () => {
          const { activeElement: active, body } = document;
          return active && active !== body ? this.idOf(active) : null;
        },
        write: (id: number | null) =>
          id === null ? blur.call(document.activeElement as DomNode) : focus.call(this.node(id)),
      },
      address: { read: () => window.location.href, write: side.setAddress },
      // A page that has no origin has no storage.
      local: attempt(() => storageFact(window.localStorage)),
      session: attempt(() => storageFact(window.sessionStorage)),
    };
    for (const [key, fact] of Object.entries(facts))
      if (fact) this.#facts.set(key, { ...fact, agreed: JSON.stringify(fact.read()) });
  }

  /** A node that the other side does not know is described in the next changes. */
  idOf(given: DomNode): number {
    const node = outwardOf(given);
    const known = this.#ids.get(node);
    if (known !== undefined) return known;
    const id = this.#nextId;
    this.#nextId += 2;
    this.#add(id, node);
    this.#changed.add(node);
    return id;
  }

  node(id: unknown): DomNode {
    const node = this.#nodes.get(id);
    if (!node) throw new ProtocolError('a node is unknown');
    return node;
  }

  nodes(): Iterable<DomNode> {
    return this.#ids.keys();
  }

  /** Adds what this side has changed. Without `withFacts` it looks at nothing but the tree. */
  collect(changes: PageChanges, withFacts: boolean): void {
    this.#note(this.#observer.takeRecords());
    this.#describeChanged(changes);
    if (!withFacts) return;
    for (const [key, fact] of this.#facts) {
      if (this.#isIdle(key, fact)) continue;
      const json = JSON.stringify(fact.read());
      if (json !== fact.agreed) changes.facts.push([key, json]);
      fact.agreed = json;
    }
    this.#describeChanged(changes);
  }

  /** Makes the new nodes, to which the message may refer. Returns the function that makes the changes. */
  receive({ nodes, facts }: PageChanges): () => void {
    const fresh = new Set<number>();
    for (const state of nodes) {
      const [id, , , , , , inner] = state;
      if (!this.#nodes.has(id)) {
        fresh.add(id);
        this.#admit(id, createNode(this.window.document, state));
      }
      if (inner !== null && !this.#nodes.has(inner))
        this.#admit(
          inner,
          attempt(() => innerOf(this.node(id))) ?? this.window.document.createDocumentFragment(),
        );
    }
    // A script runs as it joins the page, so it must be whole by then.
    const ordered = [...nodes.filter(([id]) => fresh.has(id)), ...nodes.filter(([id]) => !fresh.has(id))];
    const steps = ordered.map(([id, , , , contents, children]) => ({
      node: this.node(id),
      contents: typeof contents === 'string' ? this.side.revive(contents) : contents,
      children: children.map((child) => this.node(child)),
    }));
    return () => {
      this.isApplying = true;
      try {
        for (const { node, contents, children } of steps) {
          attempt(() => setContents(this.window.document, node, contents));
          if (node.localName !== 'template') attempt(() => removeOtherChildren(node, children));
        }
        for (const { node, children } of steps) placeChildren(node, children);
        this.#applyFacts(facts);
      } finally {
        // In the real page a script may have made changes of its own meanwhile, so there all are sent back.
        if (this.side.isMirror) this.#observer.takeRecords();
        this.isApplying = false;
      }
    };
  }

  close(): void {
    this.#observer.disconnect();
  }

  #applyFacts(received: PageChanges['facts']): void {
    for (const [key, json] of received) Object.assign(this.#facts.get(key) ?? {}, { agreed: json });
    // A change to the mirror's tree may have reset any control, so there all are checked.
    for (const key of this.side.isMirror ? this.#facts.keys() : received.map(([one]) => one)) {
      const fact = this.#facts.get(key);
      if (!fact || this.#isIdle(key, fact) || JSON.stringify(fact.read()) === fact.agreed) continue;
      attempt(() => fact.agreed && fact.write(JSON.parse(fact.agreed) as never));
      if (this.side.isMirror) fact.agreed = JSON.stringify(fact.read());
    }
  }

  /** In a long suite, the controls that earlier tests left behind are not worth comparing. */
  #isIdle(key: FactKey, { agreed }: { agreed?: string }): boolean {
    return (
      this.#facts.size > MANY_FACTS && typeof key === 'number' && !!agreed && !this.node(key).isConnected
    );
  }

  #describeChanged({ nodes }: PageChanges): void {
    // A Set's iterator also visits the children that are added on the way.
    for (const node of this.#changed) nodes.push(describeNode(node, (one) => this.idOf(one)));
    this.#changed.clear();
  }

  #admit(id: number, node: DomNode): void {
    if (!Number.isSafeInteger(id) || id % 2 === this.#nextId % 2)
      throw new ProtocolError('a node has an id that is not free');
    if (--this.side.room.nodes < 0) throw new TooLargeError();
    this.#add(id, node);
  }

  #add(id: number, node: DomNode): void {
    this.#ids.set(node, id);
    this.#nodes.set(id, node);
    // Each node is observed by itself, since one that has left the document may still be in a test's hands.
    this.side.observe(() => this.#observer.observe(node, WATCHED));
    const fact = node.nodeType === ELEMENT && controlFact(node, this.side.assign);
    if (fact) this.#facts.set(id, fact);
  }

  #note(records: { target: DomNode }[]): void {
    for (const node of records.map(({ target }) => outwardOf(target)))
      if (this.#ids.has(node)) this.#changed.add(node);
  }
}
