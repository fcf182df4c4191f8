import fc from 'fast-check';
import MarkdownIt from 'markdown-it';

/** As permissive as a renderer gets: raw HTML passes, and whatever looks like an address is a link. */
export const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.linkify.set({ fuzzyLink: true });

const PIECES = [
  ...'`*_~<>[]()!#|\\-+=&:."\' \n\r\ta1',
  ...[
    '```',
    '~~~',
    '``',
    '\n\n',
    '\n# ',
    '\n---\n',
    '    ',
    '1. ',
    '<b>',
    '<!--',
    '&lt;',
    '&#35;',
    '[a](b)',
    '![a](b)',
  ],
  ...[
    '[a]: b',
    'https://a.example',
    'www.a.org',
    'a.md',
    'a.рф',
    'a@b.org',
    '//a',
    'mailto:',
    ' `a` ',
    '\\n',
  ],
  ...['\0', '\x1b[31m', '\x85', '\u00a0', '\u202e', '\u2028', '\ud800', '\udfff', '😀', '\n::error::'],
];

export const hostileText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 12 })
  .map((parts) => parts.join(''));

/** The elements that a text renders to, code aside. */
export function tagsIn(text) {
  const tags = [...markdown.render(text).matchAll(/<([^/][^\s>]*)/g)].map(([, tag]) => tag);
  return tags.filter((tag) => tag !== 'code');
}
