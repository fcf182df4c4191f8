import type { RunnerTask, RunnerTestCase, RunnerTestSuite } from 'vitest';
import { HIDDEN_TAG } from '../../model/rubric.ts';
import type { FoundTest } from '../messages.ts';

export function tasksIn(suite: RunnerTestSuite): RunnerTask[] {
  return suite.tasks.flatMap((task) => (task.type === 'suite' ? [task, ...tasksIn(task)] : [task]));
}

export function testsIn(suite: RunnerTestSuite): RunnerTestCase[] {
  return tasksIn(suite).filter((task) => task.type === 'test');
}

/**
 * Names each test by its titles and tags, not its position. A submission that makes a suite register other
 * tests, or fewer, then earns nothing for them.
 */
export function identifyTests(file: RunnerTestSuite, suite: string): Map<RunnerTestCase, FoundTest> {
  const seen = new Map<string, number>();
  const found = new Map<RunnerTestCase, FoundTest>();
  for (const test of testsIn(file)) {
    const titles = [test.name];
    let mode: string = test.mode;
    for (let parent = test.suite; parent; parent = parent.suite) {
      titles.unshift(parent.name);
      if (parent.mode === 'skip' || parent.mode === 'todo') mode = parent.mode;
    }
    const allTags = test.tags ?? [];
    const name = `${[suite, ...titles].join(' > ')} [${allTags.join(' ')}]`;
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    const { hint } = test.meta as { hint?: unknown };
    found.set(test, {
      id: count === 1 ? name : `${name} #${count}`,
      suite,
      titles,
      tags: allTags.filter((tag) => tag !== HIDDEN_TAG),
      hidden: allTags.includes(HIDDEN_TAG),
      ...(isHint(hint) && { hint }),
      timeoutSeconds: Number.isFinite(test.timeout) ? test.timeout / 1000 : 0,
      mode: /Unexpected \.only/.test(errorsAround(test)) ? 'only' : mode,
    });
  }
  return found;
}

function isHint(value: unknown): value is FoundTest['hint'] {
  const texts = typeof value === 'object' && value !== null ? Object.values(value) : [value];
  return texts.every((text) => typeof text === 'string');
}

function errorsAround(task: RunnerTask | undefined): string {
  return task ? (task.result?.errors?.[0]?.message ?? '') + errorsAround(task.suite) : '';
}

/** Between a test's id and its subtest's title. */
const SUBTEST = ' ⊳ ';

export function subtestOf(parent: FoundTest, title: string, earlier: FoundTest[]): FoundTest {
  const name = parent.id + SUBTEST + title.replaceAll(SUBTEST, ' ');
  const count = earlier.filter(({ id }) => id.replace(/ #\d+$/, '') === name).length + 1;
  return { ...parent, id: count === 1 ? name : `${name} #${count}`, titles: [...parent.titles, title] };
}

export function isSubtestOf(parentId: string, id: string): boolean {
  return id.startsWith(parentId + SUBTEST);
}

/** The ids from the outermost test down to this one. */
export function withParents(id: string): string[] {
  return id.split(SUBTEST).map((_, depth, parts) => parts.slice(0, depth + 1).join(SUBTEST));
}
