// The parts of the DOM that the grader uses. The library is the course's own, so its types are not at hand.

export const [ELEMENT, TEXT, COMMENT, DOCUMENT, DOCTYPE, FRAGMENT] = [1, 3, 8, 9, 10, 11] as const;

export interface DomAttribute {
  name: string;
  namespaceURI: string | null;
  value: string;
  cloneNode(): DomAttribute;
}

/** Any kind of node. Each has only the members of its own kind. */
export interface DomNode {
  nodeType: number;
  nodeName: string;
  isConnected: boolean;
  parentNode: DomNode | null;
  firstChild: DomNode | null;
  nextSibling: DomNode | null;
  textContent: string;
  data: string;
  insertBefore(child: DomNode, before: DomNode | null): void;
  removeChild(child: DomNode): void;
  contains(other: DomNode): boolean;
  querySelectorAll(selector: string): Iterable<DomNode>;

  localName: string;
  prefix: string | null;
  namespaceURI: string | null;
  attributes: ArrayLike<DomAttribute>;
  innerHTML: string;
  content?: DomNode;
  shadowRoot: DomNode | null;
  attachShadow(options: { mode: 'open' }): DomNode;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  setAttributeNS(namespace: string, name: string, value: string): void;
  setAttributeNode(attribute: DomAttribute): void;
  removeAttributeNode(attribute: DomAttribute): void;

  type: string;
  value: string;
  checked: boolean;
  indeterminate: boolean;
  selected: boolean;
  multiple: boolean;
  selectedIndex: number;
  options: ArrayLike<DomNode>;
  labels?: ArrayLike<DomNode> | null;
  validity: { customError: boolean };
  validationMessage: string;
  setCustomValidity(message: string): void;
}

export interface DomDocument extends DomNode {
  documentElement: DomNode | null;
  body: DomNode | null;
  activeElement: DomNode | null;
  styleSheets: object;
  implementation: { createDocumentType(name: string, publicId: string, systemId: string): DomNode };
  getElementsByTagName(name: string): ArrayLike<DomNode>;
  createElement(name: string): DomNode;
  createElementNS(namespace: string | null, name: string): DomNode;
  createTextNode(text: string): DomNode;
  createComment(text: string): DomNode;
  createDocumentFragment(): DomNode;
}

export interface DomStorage {
  length: number;
  key(index: number): string;
  getItem(key: string): string;
  setItem(key: string, value: string): void;
  clear(): void;
}

export interface DomEvent {
  type: string;
  defaultPrevented: boolean;
  preventDefault(): void;
}

interface Observer {
  observe(node: DomNode, options: object): void;
  takeRecords(): { target: DomNode }[];
  disconnect(): void;
}

export interface DomWindow {
  [name: string]: unknown;
  document: DomDocument;
  location: { href: string };
  localStorage: DomStorage;
  sessionStorage: DomStorage;
  Node: { prototype: object };
  HTMLElement: { prototype: Record<'focus' | 'blur', (this: DomNode) => void> };
  Event: { prototype: DomEvent };
  MutationObserver: new (listener: (records: { target: DomNode }[]) => void) => Observer;
  addEventListener(type: string, listener: (event: never) => void): void;
  eval(code: string): unknown;
}

export function childrenOf(node: DomNode): DomNode[] {
  const children: DomNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** For what a DOM may refuse, such as a child in the wrong place. The rest of the page must still be copied. */
export function attempt<T>(change: () => T): T | undefined {
  try {
    return change();
  } catch {
    return undefined;
  }
}

/** In happy-dom a form or a select is a proxy, whose target also turns up, as a child's parent. Both are one node. */
export function outwardOf(node: DomNode): DomNode {
  if (node.localName !== 'form' && node.localName !== 'select') return node;
  const key = Object.getOwnPropertySymbols(node).find(({ description }) => description === 'proxy');
  return (key && Reflect.get(node, key)) || node;
}
