// Text that a student chose must stay text wherever it is shown. Markdown is kept inert by code spans
// and fences, never by backslashes, so that a report also reads well raw.

/** Controls but tab and newline, invisible and bidirectional marks, separators and lone surrogates. */
const INVISIBLE = /(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
/** Emoji and several scripts need these between their letters. */
const JOINERS = '\u200c\u200d';

const CODE_SPAN = /(?<!`)`[^`]+`(?!`)/g;
/** The underscore makes a code span of `shoot_ray(0, 3)`, which should not end at the space. */
const SNAKE_CASE_ARGUMENTS = /\((?<=_[a-z\d]{1,30}\()[^()`]{1,80}\)/;
const WORD = new RegExp(`(?:${CODE_SPAN.source}|${SNAKE_CASE_ARGUMENTS.source}|\\S)+`, 'g');
/** What some Markdown dialect reads as markup or turns into a link, such as `notes.md`. */
const MARKUP = /[`*_~<[\]\\|#@$]|&\S|\/\/|www\.|[^\s.]\.[\p{L}\p{N}-]*\p{L}[\p{L}-]/iu;
const BLOCK_START = /^(?:[-+>=]|\d+[.)]$)/;
const MAY_START_BLOCK = /^[-+>=\d]/;

/** Writes what cannot be seen as JavaScript escapes, such as `\x1b`. Tabs and newlines stay. */
export function showControls(text: string): string {
  return text.replace(INVISIBLE, (character, offset: number) =>
    JOINERS.includes(character) && text.charCodeAt(offset - 1) > 0xff ? character : escapeOf(character),
  );
}

export function oneLine(text: string): string {
  return showControls(text).replaceAll('\n', '\\n').replaceAll('\t', ' ');
}

/** One line for a terminal, which CI services will not take for one of their log commands. */
export function terminalText(text: string): string {
  return oneLine(text)
    .replace(/##(?=\w*\[)/g, '#\\x23')
    .replace(/^(\s*:):/, '$1\\x3a');
}

export function codeSpan(text: string): string {
  const content = oneLine(text) || ' ';
  const ticks = '`'.repeat(longestBacktickRun(content) + 1);
  const padding = /^`|`$|^ .*\S.* $/.test(content) ? ' ' : '';
  return `${ticks}${padding}${content}${padding}${ticks}`;
}

export function fence(text: string, language = 'text'): string {
  const content = showControls(text);
  const ticks = '`'.repeat(Math.max(3, longestBacktickRun(content) + 1));
  return `${ticks}${language}\n${content}\n${ticks}`;
}

/**
 * One line of prose. Its own `code spans` are kept, and any word that could be markup becomes one.
 * Keep it apart from other markup by a space.
 */
export function inlineText(text: string): string {
  const line = oneLine(text.replace(/\r?\n/g, ' ')).trim();
  if (!MARKUP.test(line) && !MAY_START_BLOCK.test(line)) return line;
  return line.replace(WORD, (word, offset: number) => {
    if (offset === 0 && BLOCK_START.test(word)) return codeSpan(word);
    if (!MARKUP.test(word.replace(CODE_SPAN, ' '))) return word;
    const [, quote = '', core = word, stop = ''] = /^(["']?)(.+?)\1([.,;:!?]?)$/.exec(word) ?? [];
    return `${quote}${codeSpan(core)}${quote}${stop}`;
  });
}

/** Markdown from the functions above, fit for a table, where a pipe ends the cell even inside code. */
export function tableCell(markdown: string): string {
  return markdown.replaceAll('|', '\\|');
}

export function escapeOf(character: string): string {
  if (character === '\r') return '\\r';
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16);
  if (code > 0xffff) return `\\u{${hex}}`;
  return code > 0xff ? `\\u${hex.padStart(4, '0')}` : `\\x${hex.padStart(2, '0')}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
