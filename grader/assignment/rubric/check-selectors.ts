import { posix } from 'node:path';
import { closest } from 'fastest-levenshtein';
import type { Rubric, TestSelector } from '../../model/rubric.ts';
import type { PlannedTest } from '../../model/run.ts';
import { matcherOf, titlePaths } from '../../score/selectors.ts';
import { didYouMean, type FieldPath, fieldName } from './mistakes.ts';

/** A sentence for each selector that picks no test. */
export function checkSelectors({ criteria, hidden = [] }: Rubric, tests: PlannedTest[]): string[] {
  const check = (field: FieldPath, selectors: TestSelector[]): string[] =>
    selectors.flatMap((selector, index) =>
      tests.some(matcherOf(selector)) ? [] : `${fieldName([...field, index])}${whyNone(selector, tests)}`,
    );
  return [
    ...criteria.flatMap(({ tests = [] }, index) => check(['criteria', index, 'tests'], tests)),
    ...check(['hidden'], hidden),
  ];
}

/** Narrows the tests field by field, and blames the field that leaves none. */
function whyNone({ file, title = '', tag = '' }: TestSelector, tests: PlannedTest[]): string {
  const inFile = tests.filter(matcherOf({ file }));
  if (file !== undefined && inFile.length === 0) {
    const suites = tests.map(({ suite }) => suite);
    const guess = suites.find((suite) => suite.endsWith(`/${posix.basename(file)}`)) ?? closest(file, suites);
    return `.file is ${JSON.stringify(file)}, but from the rubric's folder that matches no suite with a test (did you mean ${JSON.stringify(guess)}?)`;
  }
  const where = file === undefined ? '' : ` in ${file}`;
  const titled = title ? inFile.filter(matcherOf({ title })) : inFile;
  if (titled.length === 0) {
    const paths = inFile.flatMap(({ titles }) => titlePaths(titles));
    const guess = paths.find((path) => path.endsWith(` > ${title}`)) ?? closest(title, paths);
    return `.title is ${JSON.stringify(title)}, but no test or group that runs${where} has that title (did you mean ${JSON.stringify(guess)}?)`;
  }
  const tags = titled.flatMap(({ tags, writtenTags = tags }) => writtenTags);
  return `.tag is ${JSON.stringify(tag)}, but no test${where}${title && ' with that title'} has that tag${didYouMean(tag, tags)}`;
}
