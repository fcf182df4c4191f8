import { rmSync } from 'node:fs';
import { join } from 'node:path';

/** Removes what an earlier check wrote, so that one which stops early leaves no old score to be believed. */
export function removeOutputs(out: string): void {
  for (const name of ['report.md', 'report.html', 'result.json', 'results.json', 'junit.xml']) {
    try {
      rmSync(join(out, name), { force: true });
    } catch {
      // Writing the new file will say what is wrong with the folder.
    }
  }
}
