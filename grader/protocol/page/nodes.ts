// One node as plain data, and the way to make another DOM's node the same.
import {
  attempt,
  COMMENT,
  childrenOf,
  DOCTYPE,
  type DomAttribute,
  type DomDocument,
  type DomNode,
  ELEMENT,
  FRAGMENT,
} from './dom.ts';

const HTML = 'http://www.w3.org/1999/xhtml';

type Attribute = [name: string, namespace: string | null, value: string];

export type NodeState = [
  id: number,
  type: number,
  name: string,
  namespace: string | null,
  /** An element's attributes, or another node's text. */
  contents: Attribute[] | string,
  children: number[],
  /** A template's contents or an open shadow root. */
  inner: number | null,
];

export function describeNode(node: DomNode, idOf: (node: DomNode) => number): NodeState {
  const { nodeType: type } = node;
  // In happy-dom, a template answers for its contents' children.
  const content = type === ELEMENT && node.localName === 'template' ? node.content : undefined;
  const children = content ? [] : childrenOf(node).map(idOf);
  if (type !== ELEMENT) return [idOf(node), type, node.nodeName, null, node.data ?? '', children, null];
  const name = node.prefix ? `${node.prefix}:${node.localName}` : node.localName;
  const attributes = Array.from(node.attributes, (one): Attribute => [one.name, one.namespaceURI, one.value]);
  const inner = content ?? node.shadowRoot;
  return [idOf(node), type, name, node.namespaceURI, attributes, children, inner ? idOf(inner) : null];
}

export function createNode(document: DomDocument, [, type, name, namespace]: NodeState): DomNode {
  if (type === FRAGMENT) return document.createDocumentFragment();
  if (type === COMMENT) return document.createComment('');
  const made = attempt(() => {
    if (type === DOCTYPE) return document.implementation.createDocumentType(name.toLowerCase(), '', '');
    if (type !== ELEMENT) return undefined;
    return (
      attempt(() =>
        namespace === HTML ? document.createElement(name) : document.createElementNS(namespace, name),
      ) ?? parsed(document, `<${name}>`)
    );
  });
  return made ?? document.createTextNode('');
}

export function innerOf(element: DomNode): DomNode {
  const content = element.localName === 'template' ? element.content : undefined;
  return content ?? element.shadowRoot ?? element.attachShadow({ mode: 'open' });
}

export function setContents(document: DomDocument, node: DomNode, contents: NodeState[4]): void {
  if (typeof contents === 'string') {
    if (typeof node.data === 'string' && node.nodeType !== ELEMENT && node.data !== contents)
      node.data = contents;
    return;
  }
  // Attributes keep their order, which shows in `innerHTML`.
  const present = Array.from(node.attributes);
  const kept: DomAttribute[] = [];
  for (const attribute of present) {
    if (attribute.name === contents[kept.length]?.[0]) kept.push(attribute);
    else node.removeAttributeNode(attribute);
  }
  contents.forEach(([name, namespace, value], index) => {
    if (kept[index]?.value === value) return;
    try {
      if (namespace === null) node.setAttribute(name, value);
      else node.setAttributeNS(namespace, name, value);
    } catch {
      const attribute = parsed(document, `<p ${name}>`)?.attributes[0]?.cloneNode();
      if (attribute) node.setAttributeNode(Object.assign(attribute, { value }));
    }
  });
}

export function removeOtherChildren(node: DomNode, wanted: DomNode[]): void {
  const isWanted = new Set(wanted);
  for (const child of childrenOf(node)) if (!isWanted.has(child)) node.removeChild(child);
}

/** Moves as little as it can, since a node that moves loses the focus. */
export function placeChildren(node: DomNode, wanted: DomNode[]): void {
  let next = node.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else attempt(() => node.insertBefore(child, next));
  }
}

/** The HTML parser takes names that the DOM's methods refuse, such as `@click`. */
function parsed(document: DomDocument, html: string): DomNode | null {
  const holder = document.createElement('div');
  holder.innerHTML = html;
  return holder.firstChild;
}
