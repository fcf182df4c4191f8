import { TestRunner } from 'vitest';
import { HIDDEN_TAG } from '../../model/rubric.ts';

type Collector = ReturnType<typeof TestRunner.getCurrentSuite>;

type IsWithheld = (titles: string[], isTagged: boolean) => boolean;

/**
 * Keeps the bodies of withheld `describe` blocks from running. They may hand the submission hidden inputs,
 * which it could then show in a public test. Call it just before a suite is imported.
 */
export function pruneHiddenSuites(isWithheld: IsWithheld): void {
  watch(TestRunner.getCurrentSuite().tasks, [], isWithheld);
}

function watch(tasks: Collector['tasks'], titles: string[], isWithheld: IsWithheld): void {
  const push = (task: Collector['tasks'][number]): number => {
    if (task.type === 'collector') {
      const { suite, name } = task;
      if (suite && isWithheld([...titles, name], suite.tags?.includes(HIDDEN_TAG) ?? false))
        task.collect = async () => Object.assign(suite, { mode: 'skip' });
      else watch(task.tasks, [...titles, name], isWithheld);
    }
    return Array.prototype.push.call(tasks, task);
  };
  Object.defineProperty(tasks, 'push', { value: push, configurable: true });
}
