// Turns the trials into the tests to grade, and the reasons for leaving out the others.
import type { Obstacle, Project } from '../model/adoption.ts';
import type { TestSelector } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { matcherOfAny } from '../score/selectors.ts';
import { clip } from '../support/words.ts';
import { selectorFor } from './criteria.ts';
import type { PlacedSuite } from './layout.ts';
import { isOverLimit, type Trial } from './trial.ts';

const LONGEST_REASON = 300;
const WAYS_TO_FAIL = {
  wrong: ["fails with the project's own code", 'Mend the code or the test.'],
  overLimit: [
    'goes over a limit',
    'Make it smaller, or raise the rubric\'s "limits" and take it out of "omit".',
  ],
  inSandbox: [
    'passes only outside the sandbox',
    'Pass and return plain values: docs/reference/suites.md lists what is not supported.',
  ],
} as const;

export interface Findings {
  suite: PlacedSuite;
  tests: PlannedTest[];
  omit: TestSelector[];
  obstacles: Obstacle[];
  /** How many of the tests that its own runner would run fail with the project's code. */
  wrong: number;
}

export function judgeSuite(project: Project, suite: PlacedSuite, { error, passed, failed }: Trial): Findings {
  if (error) return { suite, tests: [], omit: [], obstacles: [placeError(project, suite, error)], wrong: 0 };
  const omit = failed.map(({ test }) => selectorFor(suite.name, test.titles));
  // A selector cannot tell two tests of one title apart.
  const isOmitted = matcherOfAny(omit);
  const tests = passed.filter((test) => !isOmitted(test));
  const declarationOf = ({ titles }: PlannedTest): PlacedSuite['declared'][number] | undefined =>
    suite.declared.find(({ title }) => title === titles.at(-1)) ??
    suite.declared.find(({ title }) => title === undefined || /[%$]/.test(title));
  const obstacles = failed.map(({ test, verdict, isWrong }) => {
    const reason = shortened(verdict?.failure?.message ?? 'it did not finish');
    const [fails, remedy] =
      WAYS_TO_FAIL[isOverLimit(verdict) ? 'overLimit' : isWrong ? 'wrong' : 'inSandbox'];
    return {
      file: suite.path,
      line: declarationOf(test)?.line ?? 1,
      message: `"${test.titles.at(-1)}" ${fails} (${reason}). ${remedy}`,
    };
  });
  if (passed.length + failed.length === 0)
    obstacles.push({
      file: suite.path,
      line: 1,
      message: 'This file has no test that runs. Write one, or take away a .skip or .todo.',
    });
  const wrong = failed.filter(({ test, isWrong }) => isWrong && !declarationOf(test)?.isSkipped).length;
  return { suite, tests, omit: tests.length > 0 ? omit : [], obstacles, wrong };
}

/** A refusal begins with its own file and line. Another error is put at the first line that it quotes from. */
function placeError(project: Project, suite: PlacedSuite, error: string): Obstacle {
  const [, file, line, rest] = /^[^/]+\/(.+?):(\d+) (.*)/s.exec(error) ?? [];
  if (file && project.files.has(file)) return { file, line: Number(line), message: `This line ${rest}` };
  const reason = error.replace(`${suite.name} `, '');
  const quoted = /['"]([^'"\n]+)['"]|(\S+) is not /.exec(reason)?.slice(1).find(Boolean);
  const lines = String(project.files.get(suite.path)).split('\n');
  const at = quoted ? lines.findIndex((text) => text.includes(quoted)) : -1;
  const [, cause] = /^does not load with the reference: (.*)/s.exec(reason) ?? [];
  const message = cause
    ? `This file does not load (${shortened(cause)}). Mend that, or see what its runner lacks in docs/reference/runners.md.`
    : `This file ${reason.replace(/ \(.*?\),/, ',')}`;
  return { file: suite.path, line: at + 1 || 1, message };
}

function shortened(message: string): string {
  return clip(
    message.split('\nRequire stack')[0]?.replace(/\s+/g, ' ').replace(/\.$/, '') ?? '',
    LONGEST_REASON,
  );
}
