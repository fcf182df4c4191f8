import { chai, type RunnerTestFile, type WorkerGlobalState } from 'vitest';
import { testsIn } from './tasks.ts';

/** Jest names a snapshot `group test: hint 1`, where Vitest looks for `group > test > hint 1`. */
export function readJestSnapshots(
  state: WorkerGlobalState,
  collected: () => RunnerTestFile | undefined,
): void {
  snapshotErrorsByMessage();
  const environment = state.config.snapshotOptions.snapshotEnvironment;
  const { readSnapshotFile } = environment;
  environment.readSnapshotFile = async (path) => {
    const [text, file] = [await readSnapshotFile.call(environment, path), collected()];
    const escaped = (title: string): string => title.replace(/`|\\|\$\{/g, '\\$&');
    const names = new Map(
      (file ? testsIn(file) : []).map(({ fullTestName }) => [
        escaped(fullTestName.replaceAll(' > ', ' ')),
        escaped(fullTestName),
      ]),
    );
    return (text ?? '').replace(/^exports\[`(.*) (\d+)`\] = /gm, (whole, key: string, count: string) => {
      const hintAt = names.has(key) ? key.length : key.lastIndexOf(': ');
      const name = names.get(key.slice(0, hintAt));
      return name === undefined
        ? whole
        : `exports[\`${name}${key.slice(hintAt).replace(':', ' >')} ${count}\`] = `;
    });
  };
}

/** Jest's snapshot of a thrown error is its message alone. */
function snapshotErrorsByMessage(): void {
  for (const kind of ['Snapshot', 'InlineSnapshot']) {
    chai.Assertion.addMethod(`toThrowErrorMatching${kind}`, function (this: object, ...args: unknown[]) {
      const subject: unknown = chai.util.flag(this, 'object');
      const error = chai.util.flag(this, 'promise') ? subject : thrownBy(subject as () => void);
      chai.util.flag(this, 'object', (error as Error).message);
      return Reflect.apply(Reflect.get(this, `toMatch${kind}`), this, args);
    });
  }
}

function thrownBy(run: () => void): unknown {
  try {
    run();
  } catch (error) {
    return error;
  }
  throw new chai.AssertionError('expected the function to throw an error');
}
