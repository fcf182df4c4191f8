import { posix } from 'node:path';
import MarkdownIt from 'markdown-it';

const IMAGE_TYPES: Record<string, string> = {
  '.png': 'png',
  '.jpg': 'jpeg',
  '.jpeg': 'jpeg',
  '.gif': 'gif',
  '.webp': 'webp',
  '.svg': 'svg+xml',
};

const STYLE = `:root { color-scheme: light dark; }
body { font: 1rem/1.55 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
pre, code { font-family: ui-monospace, Consolas, monospace; }
pre { background: #8882; padding: 0.75rem; overflow-x: auto; line-height: 1.25; }
table { border-collapse: collapse; }
th, td { border: 1px solid #8886; padding: 0.3rem 0.6rem; text-align: left; vertical-align: top; }
img { max-width: 100%; }`;

/** The handout as one page, with the starter's pictures inside it and the anchors that GitHub would give. */
export function handoutHtml(title: string, text: string, starter: ReadonlyMap<string, Buffer>): string {
  const markdown = new MarkdownIt({ html: true });
  const tokens = markdown.parse(text, {});
  const uses = new Map<string, number>();
  tokens.forEach((token, index) => {
    if (token.type === 'heading_open') {
      const words = (tokens[index + 1]?.children ?? []).map(({ content }) => content).join('');
      const anchor = words
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-');
      const earlier = uses.get(anchor) ?? 0;
      uses.set(anchor, earlier + 1);
      token.attrSet('id', earlier > 0 ? `${anchor}-${earlier}` : anchor);
    }
    for (const image of token.children?.filter(({ type }) => type === 'image') ?? []) {
      const path = posix.normalize(markdown.normalizeLinkText(`${image.attrGet('src')}`));
      const [bytes, type] = [starter.get(path), IMAGE_TYPES[posix.extname(path).toLowerCase()]];
      if (bytes && type) image.attrSet('src', `data:image/${type};base64,${bytes.toString('base64')}`);
    }
  });
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${markdown.utils.escapeHtml(title)}</title>
<style>
${STYLE}
</style>
</head>
<body>
${markdown.renderer.render(tokens, markdown.options, {})}</body>
</html>
`;
}
