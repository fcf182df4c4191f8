// A page's HTML, short enough to read: indented, with long lists cut, around the element that was used last.
import { childrenOf, type DomNode, ELEMENT, TEXT } from '../../protocol/page/dom.ts';
import { clip } from '../../support/words.ts';

const MOST_LINES = 24;
const MOST_NODES = 3000;
const DEEPEST = 30;
const LONGEST_TEXT = 80;
/** Of a longer run of alike elements, this many are shown at each end. */
const KEPT_AT_ENDS = 1;
const UNSEEN = /^(?:script|style|link|meta|template)$/;
const VOID = /^(?:area|br|col|embed|hr|img|input|source|track|wbr)$/;

interface Line {
  text: string;
  node?: DomNode;
}

export function outline(body: DomNode, used: DomNode | undefined): string {
  let lines = draw(body, undefined);
  if (lines.length > MOST_LINES) lines = draw(body, (node) => used !== undefined && node.contains(used));
  const at = lines.findIndex(({ node }) => node !== undefined && node === used);
  const start = Math.max(0, Math.min(at - MOST_LINES / 2, lines.length - MOST_LINES));
  const after = lines.length - start - MOST_LINES;
  return [
    ...(start > 0 ? [`<!-- ${start} lines above -->`] : []),
    ...lines.slice(start, start + MOST_LINES).map(({ text }) => text),
    ...(after > 0 ? [`<!-- ${after} lines below -->`] : []),
  ].join('\n');
}

/** With `matters`, runs of alike elements are cut down to their ends and those that matter. */
function draw(body: DomNode, matters: ((node: DomNode) => boolean) | undefined): Line[] {
  const lines: Line[] = [];
  let room = MOST_NODES;
  drawNode(body, '');
  return lines;

  function drawNode(node: DomNode, indent: string): void {
    if (node.nodeType === TEXT) return void lines.push({ text: indent + textOf(node) });
    const { localName: tag } = node;
    const children = tag === 'svg' || indent.length > DEEPEST * 2 ? [] : childrenOf(node).filter(isShown);
    const [open, close] = [openingTag(node), VOID.test(tag) ? '' : `</${tag}>`];
    if (children.every(({ nodeType }) => nodeType === TEXT))
      return void lines.push({
        text: indent + open + (children.length > 0 ? textOf(node) : '') + close,
        node,
      });
    lines.push({ text: indent + open, node });
    const kinds = children.map(
      (child) => child.nodeType === ELEMENT && `${child.localName}.${child.getAttribute('class')}`,
    );
    let cut = 0;
    for (const [index, child] of children.entries()) {
      const isInRun = [-KEPT_AT_ENDS, KEPT_AT_ENDS].every(
        (step) => kinds[index] && kinds[index + step] === kinds[index],
      );
      if (--room < 0 || (matters && isInRun && !matters(child))) {
        cut++;
        continue;
      }
      if (cut > 0) lines.push({ text: `${indent}  <!-- ${cut} more like these -->` });
      cut = 0;
      drawNode(child, `${indent}  `);
    }
    lines.push({ text: indent + close });
  }
}

function isShown(node: DomNode): boolean {
  return node.nodeType === ELEMENT
    ? !UNSEEN.test(node.localName)
    : node.nodeType === TEXT && /\S/.test(node.data);
}

/** A control shows what it holds now, and not what its markup began with. */
function openingTag(element: DomNode): string {
  const attributes = new Map(Array.from(element.attributes, ({ name, value }) => [name, value]));
  if (/^(?:checkbox|radio)$/.test(element.type)) {
    if (element.checked) attributes.set('checked', '');
    else attributes.delete('checked');
  } else if (/^(?:input|select|textarea)$/.test(element.localName) && element.value) {
    attributes.set('value', element.value);
  }
  const written = [...attributes].map(
    ([name, value]) => ` ${name}${value ? `="${clip(value, LONGEST_TEXT)}"` : ''}`,
  );
  return `<${clip(element.localName + written.join(''), LONGEST_TEXT * 2)}>`;
}

function textOf({ textContent }: DomNode): string {
  return clip(textContent.slice(0, 10_000).replace(/\s+/g, ' ').trim(), LONGEST_TEXT);
}
