// A file as highlighted lines, each compared with the starter.
import { diffArrays } from 'diff';
import hljs from 'highlight.js/lib/core';
import css from 'highlight.js/lib/languages/css';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import markdown from 'highlight.js/lib/languages/markdown';
import plaintext from 'highlight.js/lib/languages/plaintext';
import python from 'highlight.js/lib/languages/python';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import type { FileView } from '../api.ts';
import { mask } from './names.ts';
import { linesOf } from './selection.ts';

const LANGUAGES = { css, javascript, json, markdown, plaintext, python, typescript, xml };
for (const [name, language] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, language);

/** Past these, a file is shown without colours or without changes, so that the page stays quick. */
const HIGHLIGHT_CHARACTERS = 100_000;
const DIFF_MILLISECONDS = 200;

export interface Line {
  html: string;
  isChanged: boolean;
  /** The starter's lines that stood before this one. */
  removed: string[];
}

export function readLines({ path, text, starter }: FileView): { lines: Line[]; removedAtEnd: string[] } {
  const own = linesOf(text);
  const lines = highlight(mask(own.join('\n')), path).map(
    (html): Line => ({ html, isChanged: false, removed: [] }),
  );
  const parts =
    starter === undefined ? [] : diffArrays(linesOf(starter), own, { timeout: DIFF_MILLISECONDS });
  let removed: string[] = [];
  let index = 0;
  for (const part of parts ?? []) {
    if (part.removed) {
      removed = part.value;
      continue;
    }
    for (const line of lines.slice(index, index + part.value.length)) {
      Object.assign(line, { isChanged: part.added, removed });
      removed = [];
    }
    index += part.value.length;
  }
  return { lines, removedAtEnd: removed };
}

/** The highlighter escapes the text. A span that crosses lines is closed at each end and opened again. */
function highlight(text: string, path: string): string[] {
  const extension = path.split('.').at(-1) ?? '';
  const language =
    text.length <= HIGHLIGHT_CHARACTERS && hljs.getLanguage(extension) ? extension : 'plaintext';
  const open: string[] = [];
  return hljs
    .highlight(text, { language })
    .value.split('\n')
    .map((line) => {
      const start = open.join('');
      for (const [tag] of line.matchAll(/<[^>]*>/g)) {
        if (tag === '</span>') open.pop();
        else open.push(tag);
      }
      return start + line + '</span>'.repeat(open.length);
    });
}
