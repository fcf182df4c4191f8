// The sections of a Markdown page, by the anchors that GitHub gives their headings.
import type { Token } from 'markdown-it';

/** Each heading's opening token, by its anchor, in the page's order. */
export function headingsOf(tokens: Token[]): Map<string, Token> {
  const headings = new Map<string, Token>();
  const uses = new Map<string, number>();
  tokens.forEach((token, index) => {
    if (token.type !== 'heading_open') return;
    const words = (tokens[index + 1]?.children ?? []).map(({ content }) => content).join('');
    const anchor = words
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const earlier = uses.get(anchor) ?? 0;
    uses.set(anchor, earlier + 1);
    headings.set(earlier > 0 ? `${anchor}-${earlier}` : anchor, token);
  });
  return headings;
}

/** Each section's text, by its anchor: the heading and all that lies under it, subsections included. */
export function sectionsOf(tokens: Token[], lines: string[]): Map<string, string> {
  const headings = [...headingsOf(tokens)];
  return new Map(
    headings.map(([anchor, { tag, map }], index) => {
      const next = headings.slice(index + 1).find(([, other]) => other.tag <= tag);
      return [anchor, lines.slice(map?.[0], next?.[1].map?.[0]).join('\n')];
    }),
  );
}
