import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { gradingFiles } from '../../grader/authoring/grading-files.ts';
import { verifyAssignment } from '../../grader/authoring/verify.ts';
import { writeKit } from '../../grader/kit/write.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder } from '../helpers/assignment.ts';
import { makeCourse, SOLVED } from '../helpers/course.ts';

const JEST = {
  'node_modules/jest/package.json': { version: '29.7.0' },
  'solution/.babelrc': { comments: false },
};

describe.concurrent("an assignment made of a course's own tests", () => {
  test('gets a kit with its runner and module type, and with nothing of a hidden test', async () => {
    const [kit, warnings] = [makeFolder(), []];
    const counts = await writeKit(loadAssignment(makeCourse('jest', JEST)), kit, (text) =>
      warnings.push(text),
    );
    expect(counts).toEqual({ given: 2, withheld: 2 });
    expect(warnings[0]).toContain('The untouched starter passes "total > of nothing"');
    const read = (path) => readFileSync(join(kit, path), 'utf8');
    const paths = globSync('**', { cwd: kit, dot: true, ignore: ['.rubricon/dist'] });
    expect(paths + paths.map(read)).not.toMatch(/4242|fortune|refunds|more\.test/);
    expect(paths.filter((path) => /\.test\.js$|^vitest|^tsconfig/.test(path))).toEqual(['test/shop.test.js']);
    expect(paths).toContain('.babelrc');
    const { type, scripts, devDependencies } = JSON.parse(read('package.json'));
    expect([type, scripts.test, devDependencies.jest]).toEqual([undefined, 'jest', '29.7.0']);

    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(kit, 'node_modules'), 'junction');
    writeFileSync(join(kit, 'src/shop.js'), SOLVED.replace('+=', '='));
    await execa(process.execPath, ['.rubricon/dist/kit.js', 'check'], { cwd: kit });
    // The tests weigh 1 and 3, and the hidden ones 1 each.
    expect(read('out/report.md')).toContain('2 / 8');
    expect(read('out/report.md')).toContain("const { total } = require('./src/shop.js');");
    expect(existsSync(join(kit, 'node_modules/vitest'))).toBe(true);
  });

  test('is sound with a starter that passes a test, and its Gradescope copy grades', async () => {
    const path = makeCourse('jest', {
      'starter/src/shop.js': SOLVED.replace('return sum', 'return -sum || 0'),
    });
    const { checks } = await verifyAssignment(path);
    expect(checks.flatMap(({ problems }) => problems)).toEqual([]);
    expect(checks.flatMap(({ warnings = [] }) => warnings).join()).toMatch(/starter passes.*No sample/s);
    expect([...(await gradingFiles(loadAssignment(path))).keys()]).toContain('stand-in.js');
  });
});
