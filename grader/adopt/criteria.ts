// A first rubric for some tests: a criterion for each file or group, and a point for each test.
import { posix } from 'node:path';
import type { WrittenCriterion } from '../assignment/rubric/file.ts';
import { HIDDEN_TAG, type TestSelector } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { groupBy } from '../support/lists.ts';

type Test = Pick<PlannedTest, 'suite' | 'titles'>;

interface Part {
  file: string;
  /** The titles of its group. None for a whole file. */
  group: string[];
  title: string;
  tests: Test[];
}

/** With more groups than this, a criterion for each would make a rubric too long to read. */
const MOST_GROUPS = 30;
const RESERVED_IDS = ['and', 'or', 'not', HIDDEN_TAG];

export function draftCriteria(tests: Test[]): WrittenCriterion[] {
  const files = [...groupBy(tests, ({ suite }) => suite)].map(([file, inFile]) => wholeFile(file, inFile));
  let parts = files.flatMap((part) => {
    const groups = split(part, 1);
    // Among several files, groups of one test each say less than their file does.
    return files.length > 1 && groups.length === part.tests.length ? part : groups;
  });
  if (parts.length > MOST_GROUPS && files.length > 1) parts = files;
  // One group around everything says nothing.
  if (parts.length === 1) parts = parts.flatMap((part) => split(part, 2));
  const namesakes = groupBy(parts, ({ title }) => title);
  const ids = new Set(RESERVED_IDS);
  return parts.map(({ file, group, title: plain, tests: own }) => {
    const title = namesakes.get(plain)?.length === 1 ? plain : `${plain} (${file.replace(/^[^/]+\//, '')})`;
    const stem = slugOf(plain) || slugOf(stemOf(file)) || 'tests';
    let id = stem;
    for (let number = 2; ids.has(id); number++) id = `${stem}-${number}`;
    ids.add(id);
    return { id, title, points: own.length, tests: [selectorFor(file, group)] };
  });
}

export function selectorFor(file: string, titles: string[]): TestSelector {
  const title = titles.join(' > ').replaceAll('*', '\\*');
  return title.trim() === '' ? { file } : { file, title };
}

function wholeFile(file: string, tests: Test[]): Part {
  const [only, ...others] = new Set(tests.map(({ titles }) => (titles.length > 1 ? titles[0] : undefined)));
  return { file, group: [], title: (others.length === 0 && only?.trim()) || stemOf(file), tests };
}

/** A part stays whole unless each of its tests is in one of several named groups at that depth. */
function split(part: Part, depth: number): Part[] {
  const groups = [...groupBy(part.tests, ({ titles }) => titles.slice(0, depth).join(' > ')).values()];
  const isGrouped = part.tests.every(({ titles }) => titles.length > depth && titles[depth - 1]?.trim());
  if (groups.length < 2 || !isGrouped) return [part];
  return groups.map((tests) => {
    const group = tests[0].titles.slice(0, depth);
    return { file: part.file, group, title: (group.at(-1) as string).trim(), tests };
  });
}

/** `sum` for `sum.test.js`, and the folder's name for `index.test.js`. */
function stemOf(file: string): string {
  const names = file
    .split('/')
    .slice(1)
    .map((name, at, all) => (at === all.length - 1 ? posix.parse(name).name : name));
  const stems = names.map((name) => name.replace(/[-_.](?:test|spec)s?$|(?<=[a-z])(?:Test|Spec)s?$/, ''));
  return stems.findLast((name) => !/^(?:index|main|_*tests?_*|specs?)$/.test(name)) ?? stems.at(-1) ?? file;
}

function slugOf(title: string): string {
  const words = title
    .replace(/\(.*\)/, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.slice(0, 5).join('-') ?? '';
}
