// With names hidden, every screen shows an alias in their place.
import type { StudentRow } from '../api.ts';
import { state } from './state.ts';

export const labelOf = (row: StudentRow) => (state.hidesNames ? row.alias : row.name || row.id);
export const linkTo = (row: StudentRow) =>
  `#/student/${encodeURIComponent(state.hidesNames ? row.alias : row.id)}`;

export function rowAt(route: string): StudentRow | undefined {
  const rows = state.view?.students ?? [];
  const isAt = (name: string) => route === `#/student/${encodeURIComponent(name)}`;
  return rows.find(({ id }) => isAt(id)) ?? rows.find(({ alias }) => isAt(alias));
}

let known: { size: number; aliases: Map<string, string>; pattern: RegExp } | undefined;

/** Replaces full names and ids. An id of a few characters stays, since it could as well be a number in the code. */
export function mask(text: string): string {
  const rows = state.view?.students ?? [];
  if (!state.hidesNames || rows.length === 0) return text;
  if (known?.size !== rows.length) {
    const aliases = new Map(
      rows.flatMap(({ id, name, alias }) =>
        [`${name} (${id})`, name, name.split(', ').reverse().join(' '), id.length > 4 ? id : '']
          .filter(Boolean)
          .map((spelling) => [spelling, alias] as const),
      ),
    );
    const choices = [...aliases.keys()]
      .sort((a, b) => b.length - a.length)
      .map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
    known = { size: rows.length, aliases, pattern };
  }
  const { aliases, pattern } = known;
  return text.replace(pattern, (spelling) => aliases.get(spelling) ?? spelling);
}

/** Masks a page's text, and leaves its markup alone. */
export function maskPage(html: string): Document {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const walker = page.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.localName !== 'style') node.nodeValue = mask(node.nodeValue ?? '');
  }
  return page;
}
