// Lays out a pair's two works line by line, for its page and for the desk.
import type { ListedFile, ListedLine, Listing, SideBySide } from '../../model/leads.ts';
import type { Likeness, Lines } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { compareText } from '../../support/lists.ts';
import { clip } from '../../support/words.ts';

const MOST_PASSAGES = 200;
const MOST_FILES = 100;
const MOST_LINES = 3000;
const LONGEST_LINE = 400;

export function layOutPair(
  a: SourceFiles,
  b: SourceFiles,
  likeness: Likeness,
  given: SourceFiles,
): SideBySide {
  const passages = likeness.passages.slice(0, MOST_PASSAGES);
  const oddities = likeness.oddities.map((oddity) => ({ ...oddity, text: clip(oddity.text, LONGEST_LINE) }));
  const givenLines = new Set([...given.values()].flatMap((text) => linesIn(text).map((line) => line.trim())));
  const side = (files: SourceFiles, key: 'a' | 'b') =>
    list(
      files,
      passages.map((passage) => passage[key]),
      oddities.map((oddity) => oddity[key]),
      givenLines,
    );
  return {
    a: side(a, 'a'),
    b: side(b, 'b'),
    passages,
    oddities,
    passagesLeftOut: likeness.passages.length - passages.length,
  };
}

function list(files: SourceFiles, passages: Lines[], oddities: Lines[], givenLines: Set<string>): Listing {
  // The file with the longest passage comes first, so that both sides open on code that matches.
  const cited = new Set([...passages, ...oddities].map(({ file }) => file));
  const others = [...files.keys()].filter((path) => !cited.has(path)).sort(compareText);
  const paths = [...cited, ...others.slice(0, Math.max(0, MOST_FILES - cited.size))];
  const texts = new Map(paths.map((path) => [path, linesIn(files.get(path) ?? '')]));
  const shown = chooseLines(texts, [...oddities, ...passages]);

  const listed = [...texts].map(([path, lines]): ListedFile => {
    const rows: ListedFile['lines'] = [];
    let last = 0;
    for (const number of [...(shown.get(path) ?? [])].sort((x, y) => x - y)) {
      if (number > last + 1) rows.push(number - last - 1);
      last = number;
      const text = lines[number - 1] ?? '';
      const holds = ({ file, from, to }: Lines) => file === path && from <= number && number <= to;
      const starts = passages.flatMap(({ file, from }, at) =>
        file === path && from === number ? at + 1 : [],
      );
      const passage = starts[0] ?? passages.findIndex(holds) + 1;
      const line: ListedLine = { number, text: clip(text, LONGEST_LINE) };
      if (passage > 0) line.passage = passage;
      else if (givenLines.has(text.trim())) line.isGiven = true;
      if (starts.length > 0) line.starts = starts;
      if (oddities.some(holds)) line.isOdd = true;
      rows.push(line);
    }
    if (lines.length > last) rows.push(lines.length - last);
    return { path, lines: rows };
  });
  return { files: listed, filesLeftOut: files.size - listed.length };
}

/** Where not all fit, each cited place keeps its first line, for links to lead to. The rest of them come next. */
function chooseLines(texts: Map<string, string[]>, cited: Lines[]): Map<string, Set<number>> {
  const shown = new Map([...texts.keys()].map((path) => [path, new Set<number>()]));
  const firsts = cited.map((lines) => ({ ...lines, to: lines.from }));
  const wholes = [...texts].map(([file, lines]) => ({ file, from: 1, to: lines.length }));
  let room = MOST_LINES;
  for (const { file, from, to } of [...firsts, ...cited, ...wholes]) {
    const numbers = shown.get(file) ?? new Set();
    for (let number = from; number <= to && room > 0; number++) {
      if (!numbers.has(number)) room--;
      numbers.add(number);
    }
  }
  return shown;
}

/** As the engine counts them. */
function linesIn(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}
