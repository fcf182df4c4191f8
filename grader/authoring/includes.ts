// Lets one handout take sections from another, so that rules which two languages share are written once.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import MarkdownIt, { type Token } from 'markdown-it';
import { AssignmentError } from '../support/errors.ts';
import { displayPath } from '../support/paths.ts';
import { decodeText } from '../support/text.ts';
import { sectionsOf } from './sections.ts';

const MARKDOWN = /\.(?:md|markdown)$/i;
const DIRECTIVE = /^<!--\s*rubricon:(\S*)\s(.*?)-->(.*)$/s;

/** A comment such as `<!-- rubricon:include rules.md#scoring -->`. It lies on the lines from `start` up to `end`. */
interface Directive {
  name: string;
  argument: string;
  start: number;
  end: number;
  fail(problem: string): never;
}

/** The page at `path` as students get it. Any other file, and a page that includes nothing, stays as it is. */
export function withIncludes(path: string, bytes: Buffer): Buffer {
  if (!MARKDOWN.test(path)) return bytes;
  const { tokens, lines } = parse(decodeText(bytes));
  const directives = directivesIn(path, tokens);
  if (directives.length === 0) return bytes;
  const includes = directives.filter(({ name }) => name === 'include');
  const texts = replaced(
    includes.map((directive) => included(path, directive)),
    directives.filter(({ name }) => name === 'replace'),
  );
  for (const directive of directives.reverse()) {
    const { start, end } = directive;
    const text = texts[includes.indexOf(directive)];
    const blank = lines[end] === '' ? 1 : 0;
    lines.splice(start, end + blank - start, ...(text === undefined ? [] : [text.trim(), '']));
  }
  return Buffer.from(`${lines.join('\n').trim()}\n`);
}

/** The page at `path`, for a copy of the assignment in which `moved` gives each file's place. */
export function withIncludesMoved(
  path: string,
  bytes: Buffer,
  moved: (path: string) => string | undefined,
): Buffer {
  if (!MARKDOWN.test(path)) return bytes;
  const { tokens, lines } = parse(decodeText(bytes));
  const includes = directivesIn(path, tokens).filter(({ name }) => name === 'include');
  for (const { argument, start, end } of includes.reverse()) {
    const [file = '', ...anchor] = argument.split('#');
    const [from, to] = [moved(path), moved(resolve(dirname(path), file))];
    // The copy lacks the other page, so it takes the text itself.
    if (from === undefined || to === undefined) return withIncludes(path, bytes);
    const target = [posix.relative(posix.dirname(from), to), ...anchor].join('#');
    lines.splice(start, end - start, `<!-- rubricon:include ${target} -->`);
  }
  return includes.length > 0 ? Buffer.from(lines.join('\n')) : bytes;
}

function parse(text: string): { tokens: Token[]; lines: string[] } {
  return { tokens: new MarkdownIt({ html: true }).parse(text, {}), lines: text.split(/\r\n?|\n/) };
}

function directivesIn(path: string, tokens: Token[]): Directive[] {
  return tokens.flatMap(({ type, content, map }) => {
    const found = type === 'html_block' && DIRECTIVE.exec(content.trim());
    if (!found || !map) return [];
    const [, name = '', argument = '', rest] = found;
    const fail = (problem: string): never => {
      throw new AssignmentError(`${displayPath(path)}, line ${map[0] + 1}: ${problem}`);
    };
    if (name !== 'include' && name !== 'replace')
      fail(`rubricon:${name} is unknown. Write rubricon:include or rubricon:replace.`);
    if (rest) fail('Text follows the comment. Move it to a line of its own.');
    return { name, argument: argument.trim(), start: map[0], end: map[1], fail };
  });
}

function included(page: string, { argument, fail }: Directive): string {
  const [file = '', anchor] = argument.split('#');
  const path = resolve(dirname(page), file);
  if (!MARKDOWN.test(file) || !existsSync(path))
    fail(`There is no Markdown file "${file}". Give its path from this page's folder.`);
  const { tokens, lines } = parse(decodeText(readFileSync(path)));
  if (directivesIn(path, tokens).length > 0)
    fail(`${file} has rubricon: comments of its own. Include from the page that holds the text.`);
  if (anchor === undefined) return lines.join('\n');
  const sections = sectionsOf(tokens, lines);
  const choices = [...sections.keys()].map((one) => `#${one}`).join(', ');
  return (
    sections.get(anchor) ?? fail(`${file} has no section #${anchor}. It has ${choices || 'no headings'}.`)
  );
}

/** All replacements are made in one pass, the longest first. One that finds nothing is out of date. */
function replaced(texts: string[], directives: Directive[]): string[] {
  const pairs = directives.flatMap(pairsIn).sort((one, other) => other.from.length - one.from.length);
  if (pairs.length === 0) return texts;
  const pattern = new RegExp(pairs.map(({ from }) => `(${patternFor(from)})`).join('|'), 'g');
  const unused = new Set(pairs);
  const results = texts.map((text) =>
    text.replace(pattern, (match, ...groups: unknown[]) => {
      const pair = pairs[groups.indexOf(match)];
      if (pair) unused.delete(pair);
      return pair?.to ?? match;
    }),
  );
  for (const { from, fail } of unused)
    fail(`No included text has "${from}" to replace. Correct that replacement, or remove it.`);
  return results.map(withTablesAligned);
}

/** Replacements change the width of cells, and many students read the Markdown as it is. */
function withTablesAligned(text: string): string {
  const { tokens, lines } = parse(text);
  for (const { map } of tokens.filter(({ type }) => type === 'table_open')) {
    const [start = 0, end] = map ?? [];
    const table = lines.slice(start, end);
    if (!table.every((line) => /^\|.*[^\\]\|$/.test(line))) continue;
    const rows = table.map((line) =>
      line
        .slice(1, -1)
        .trim()
        .split(/\s*(?<!\\)\|\s*/),
    );
    const width = (column: number): number =>
      Math.max(3, ...rows.map((row, at) => (at === 1 ? 0 : (row[column]?.length ?? 0))));
    const fit = (cell: string, column: number, isRule: boolean): string =>
      isRule
        ? cell.replace(/-+/, '-'.repeat(width(column) - cell.replaceAll('-', '').length))
        : cell.padEnd(width(column));
    rows.forEach((row, at) => {
      lines[start + at] = `| ${row.map((cell, column) => fit(cell, column, at === 1)).join(' | ')} |`;
    });
  }
  return lines.join('\n');
}

function pairsIn({ argument, fail }: Directive): { from: string; to: string; fail: Directive['fail'] }[] {
  const lines = argument.split('\n').flatMap((line) => line.trim() || []);
  return lines.map((line) => {
    const [, from = '', to = ''] =
      /^(.+?)\s+->(?:\s+(.*))?$/.exec(line) ?? fail(`"${line}" is no replacement. Write it as: old -> new`);
    return { from, to, fail };
  });
}

/** Matches whole words, wherever the page breaks its lines. */
function patternFor(text: string): string {
  const escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
  return `${/^\w/.test(text) ? '\\b' : ''}${escaped}${/\w$/.test(text) ? '\\b' : ''}`;
}
