import { html } from 'hono/html';
import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles, SourceLocation } from '../model/source.ts';
import { placeOf } from '../report/failure.ts';
import type { Html } from '../support/html.ts';
import { compareText } from '../support/lists.ts';

export interface ShownFiles {
  answers: Html[];
  source: Html[];
  /** A place and its code, as a link where the page has that line. */
  place(location: SourceLocation): Html;
}

const WRITTEN = /\.(?:md|markdown|txt)$/i;
/** Lines past this many on a page get no number, or a file of newlines would swell thirtyfold. */
const MAX_NUMBERED = 20_000;

/** The student's own files as HTML. */
export function showFiles(files: SourceFiles, { provided }: Rubric): ShownFiles {
  const own = [...files].filter(([path]) => !provided.includes(path)).sort(([a], [b]) => compareText(a, b));
  const anchors = new Map<string, { prefix: string; lines: number }>();
  const answers: Html[] = [];
  const source: Html[] = [];
  let room = MAX_NUMBERED;
  for (const [path, text] of own) {
    const heading = html`<h3><code>${path}</code></h3>\n`;
    if (WRITTEN.test(path)) {
      answers.push(html`${heading}<pre class="answer">\n${text.trim() ? text : '(empty)'}</pre>\n`);
      continue;
    }
    const prefix = `f${anchors.size + 1}-`;
    const lines = text.replace(/\r\n?/g, '\n').replace(/\n$/, '').split('\n');
    const numbered = lines
      .slice(0, room)
      .map((line, index) => html`<span id="${prefix}${index + 1}">${line}\n</span>`);
    source.push(html`${heading}<pre class="source">${numbered}</pre>\n`);
    if (lines.length > room) source.push(html`<pre>\n${lines.slice(room).join('\n')}</pre>\n`);
    room -= numbered.length;
    anchors.set(path, { prefix, lines: numbered.length });
  }
  const place = (location: SourceLocation): Html => {
    const { file, line, code } = location;
    const anchor = anchors.get(file);
    const name = placeOf(location);
    const isShown = anchor && Number.isInteger(line) && line >= 1 && line <= anchor.lines;
    const link = isShown ? html`<a href="#${anchor.prefix}${line}">${name}</a>` : name;
    return html`${link}${code?.trim() && html` <code>${code.trim()}</code>`}`;
  };
  return { answers, source, place };
}
