import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles, SourceLocation } from '../model/source.ts';
import { placeOf } from '../report/failure.ts';
import { compareText } from '../support/lists.ts';
import { htmlText } from './html.ts';

export interface ShownFiles {
  answers: string;
  source: string;
  /** A place and its code, as a link where the page has that line. */
  place(location: SourceLocation): string;
}

const WRITTEN = /\.(?:md|markdown|txt)$/i;
/** Lines past this many on a page get no number, or a file of newlines would swell thirtyfold. */
const MAX_NUMBERED = 20_000;

/** The student's own files as HTML. */
export function showFiles(files: SourceFiles, { provided }: Rubric): ShownFiles {
  const own = [...files].filter(([path]) => !provided.includes(path)).sort(([a], [b]) => compareText(a, b));
  const anchors = new Map<string, { prefix: string; lines: number }>();
  let answers = '';
  let source = '';
  let room = MAX_NUMBERED;
  for (const [path, text] of own) {
    const heading = `<h3><code>${htmlText(path)}</code></h3>\n`;
    if (WRITTEN.test(path)) {
      answers += `${heading}<pre class="answer">\n${htmlText(text.trim() ? text : '(empty)')}</pre>\n`;
      continue;
    }
    const prefix = `f${anchors.size + 1}-`;
    const lines = htmlText(text.replace(/\r\n?/g, '\n').replace(/\n$/, '')).split('\n');
    const numbered = lines
      .slice(0, room)
      .map((line, index) => `<span id="${prefix}${index + 1}">${line}\n</span>`);
    source += `${heading}<pre class="source">${numbered.join('')}</pre>\n`;
    if (lines.length > room) source += `<pre>\n${lines.slice(room).join('\n')}</pre>\n`;
    room -= numbered.length;
    anchors.set(path, { prefix, lines: numbered.length });
  }
  const place = (location: SourceLocation): string => {
    const { file, line, code } = location;
    const anchor = anchors.get(file);
    const name = htmlText(placeOf(location));
    const isShown = anchor && Number.isInteger(line) && line >= 1 && line <= anchor.lines;
    const link = isShown ? `<a href="#${anchor.prefix}${line}">${name}</a>` : name;
    return code?.trim() ? `${link} <code>${htmlText(code.trim())}</code>` : link;
  };
  return { answers, source, place };
}
