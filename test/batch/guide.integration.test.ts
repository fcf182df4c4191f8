import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { score, startDesk } from '../desk/client.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

test("the instructor's guide gets from a download to a gradebook", async () => {
  const guide = readFileSync(join(PACKAGE_ROOT, 'docs/guide/instructor.md'), 'utf8');
  const week = guide.split('\n## ').find((text) => text.startsWith('A grading week'));
  const cwd = makeFolder();
  const printed = [];
  for (const [, language, path, text] of week.matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)) {
    if (path) writeFileSync(join(cwd, path), text);
    if (language === 'text') expect(printed.at(-1)).toContain(text);
    for (const command of language === 'sh' ? text.replaceAll('\\\n', '').trim().split('\n') : []) {
      const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
      if (words[1] === 'desk') {
        const desk = await startDesk(words.slice(1), cwd);
        await desk.save('Robin', score('1004', 'clarity', 5)).finally(desk.kill);
        continue;
      }
      const { exitCode, stdout, stderr } = await rubricon(words.slice(1), { cwd });
      expect(exitCode, stderr).toBe(0);
      printed.push(stdout);
    }
  }
  const read = (path) => readFileSync(join(cwd, 'week', path), 'utf8');
  expect(printed[1]).toContain(
    '24 students, from a Canvas download: 22 graded, 1 missing, 1 for your attention.',
  );
  expect(printed[1]).toContain('To mark in a browser: rubricon desk week');
  expect(printed[2]).toMatch(/No submission needed its tests run.*\(1002\): 94 → 100 \(clarity – → 6\)/s);
  expect(printed[2]).toMatch(/\(1003\).*late penalty 0 → 10/);
  expect(read('feedback/1005.md')).toContain('did not build');
  expect(JSON.parse(read('students/1003/result.json')).late).toEqual({ days: 1, penalty: 10 });
  const filled = read('upload/gradebook.csv').match(/,10\d\d,.*,[\d.]+$/gm);
  expect(filled.map((row) => row.slice(1, 5))).toEqual(['1001', '1002', '1003', '1004', '1012']);
}, 240_000);
