import { TestRunner } from 'vitest';
import { HIDDEN_TAG } from '../../model/rubric.ts';

type Collector = ReturnType<typeof TestRunner.getCurrentSuite>;

/**
 * While `prune` is set, the bodies of hidden `describe` blocks do not run. They may hand the submission
 * hidden inputs, which it could then show in a public test. Call it just before a suite is imported.
 */
export function pruneHiddenSuites(prune: boolean): void {
  const { tasks } = TestRunner.getCurrentSuite();
  Reflect.deleteProperty(tasks, 'push');
  if (prune) watch(tasks);
}

function watch(tasks: Collector['tasks']): void {
  const push = (task: Collector['tasks'][number]): number => {
    if (task.type === 'collector') examine(task);
    return Array.prototype.push.call(tasks, task);
  };
  Object.defineProperty(tasks, 'push', { value: push, configurable: true });
}

function examine(collector: Collector): void {
  const { suite } = collector;
  if (suite?.tags?.includes(HIDDEN_TAG))
    collector.collect = async () => Object.assign(suite, { mode: 'skip' });
  else watch(collector.tasks);
}
