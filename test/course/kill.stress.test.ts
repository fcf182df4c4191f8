import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

test('a term that is killed part way ends with the same grades, and keeps a comment', async () => {
  const cwd = makeFolder();
  await rubricon(['init', 'leap'], { cwd });
  await rubricon(['sample-class', 'leap', 'class', '--term', '4', '--students', '4'], { cwd });
  const course = (out) => rubricon(['course', 'class/course.json', '--out', out], { cwd });
  const read = (path) => readFileSync(join(cwd, path), 'utf8');
  expect((await course('whole')).stdout).toContain('(1004) has missed the last 2 assignments');

  mkdirSync(join(cwd, 'killed/lab2'), { recursive: true });
  writeFileSync(join(cwd, 'killed/lab2/marks.csv'), 'id,comment\n1002,Neat work\n');
  const first = course('killed');
  first.stdout.once('data', () => setTimeout(() => first.kill('SIGKILL'), 300));
  expect((await first).signal).toBe('SIGKILL');
  expect((await course('killed')).exitCode).toBe(0);
  expect(read('killed/grades.csv')).toBe(read('whole/grades.csv'));
  expect(read('killed/lab2/feedback/1002.md')).toContain('Neat work');
});
