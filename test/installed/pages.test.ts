import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';

const install = (cwd) =>
  execa('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit'], { cwd });

describe.each([
  {
    template: 'page',
    work: ['index.html', 'style.css', 'app.js'],
    passed: '4 passed',
    slip: ["  input.value = '';", ''],
    step: 'Type "Emma" into <input> "Title"',
    secret: 'Ulysses',
    score: 5.83,
  },
  {
    template: 'react',
    work: ['src/PackingList.jsx'],
    passed: '3 passed',
    slip: ['items.length - packed.length', 'packed.length + 2'],
    step: 'Click <input> "Map"',
    secret: 'Axe',
    score: 5.5,
  },
])('the $template template', ({ template, work, passed, slip, step, secret, score }) => {
  const folder = join(makeFolder(), template);
  const solved = (path) => readFileSync(join(folder, 'reference', path), 'utf8');
  const slipped = (path) => solved(path).replace(...slip);

  beforeAll(async () => {
    await rubricon(['init', folder, '--template', template], { reject: true });
    await install(folder);
  });

  test('passes verify', async () => {
    const { all } = await rubricon(['verify', folder], { all: true });
    expect(all).toContain('is sound');
    expect(all).not.toMatch(/warning/i);
  });

  test('has a kit that tests, checks and submits', async () => {
    const kit = join(makeFolder(), 'kit');
    await rubricon(['starter', folder, kit], { reject: true });
    await install(kit);
    const npm = async (...args) => (await execa('npm', args, { cwd: kit, all: true, reject: false })).all;
    for (const path of work) writeFileSync(join(kit, path), slipped(path));
    await npm('run', 'check');
    expect(readFileSync(join(kit, 'out/report.md'), 'utf8')).toContain(step);
    for (const path of work) writeFileSync(join(kit, path), solved(path));
    // Many courses keep JSX in `.js` files.
    if (template === 'react') {
      writeFileSync(join(kit, 'src/List.js'), solved(work[0]));
      writeFileSync(join(kit, work[0]), "export * from './List.js';");
    }
    expect(await npm('test')).toContain(passed);
    await npm('run', 'submit');
    const out = makeFolder();
    await rubricon(['grade', folder, join(kit, 'submission.zip'), '--out', out], { reject: true });
    expect(JSON.parse(readFileSync(join(out, 'result.json'), 'utf8')).score).toBe(10);
  });

  test.runIf(process.platform === 'linux')('has a Gradescope zip that grades', async () => {
    const cwd = makeFolder(Object.fromEntries(work.map((path) => [`submission/${path}`, slipped(path)])));
    await rubricon(['gradescope', folder, join(cwd, 'autograder.zip')], { reject: true });
    await execa('unzip', ['-q', 'autograder.zip', '-d', 'source'], { cwd });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(cwd, 'source/grader/node_modules'));
    await execa(join(cwd, 'source/run_autograder'), { cwd });
    const results = readFileSync(join(cwd, 'results/results.json'), 'utf8');
    expect(JSON.parse(results).score).toBeCloseTo(score, 1);
    expect(results).not.toContain(secret);
  });
});
