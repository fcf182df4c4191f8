import { posix } from 'node:path';
import { raw } from 'hono/html';
import MarkdownIt from 'markdown-it';
import { headingsOf } from '../authoring/sections.ts';
import { htmlPage } from '../support/html.ts';

const IMAGE_TYPES: Record<string, string> = {
  '.png': 'png',
  '.jpg': 'jpeg',
  '.jpeg': 'jpeg',
  '.gif': 'gif',
  '.webp': 'webp',
  '.svg': 'svg+xml',
};

const STYLE = 'body{max-width:50rem}pre{line-height:1.25}';

/** The handout as one page, with the starter's pictures inside it and the anchors that GitHub would give. */
export function handoutHtml(title: string, text: string, starter: ReadonlyMap<string, Buffer>): string {
  const markdown = new MarkdownIt({ html: true });
  const tokens = markdown.parse(text, {});
  for (const [anchor, heading] of headingsOf(tokens)) heading.attrSet('id', anchor);
  for (const token of tokens) {
    for (const image of token.children?.filter(({ type }) => type === 'image') ?? []) {
      const path = posix.normalize(markdown.normalizeLinkText(`${image.attrGet('src')}`));
      const [bytes, type] = [starter.get(path), IMAGE_TYPES[posix.extname(path).toLowerCase()]];
      if (bytes && type) image.attrSet('src', `data:image/${type};base64,${bytes.toString('base64')}`);
    }
  }
  const body = raw(markdown.renderer.render(tokens, markdown.options, {}));
  return htmlPage({ title, body, style: STYLE, isTrusted: true });
}
