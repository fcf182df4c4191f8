import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { readSubmission } from '../../grader/intake/arrange.ts';
import { python } from '../../grader/languages/python/index.ts';
import { makeBilingual, PY_PLAY, PY_STUB, PY_WORK, SUITE, TS_STUB, TS_WORK } from '../helpers/bilingual.ts';
import { arrange, folderOf, ready, refusal, zipOf } from './support.ts';

const both = loadAssignment(makeBilingual());
const javascriptOnly = loadAssignment(makeBilingual({ python: null }));
const pythonOnly = both.otherLanguages[0];
const PYTHON_KIT = {
  'play.py': PY_PLAY,
  'package.json': '{}',
  'vitest.config.js': 'export default {};',
  'src/leap.ts': '',
  'test/leap.test.ts': SUITE,
  'test/leap.ts': 'export const years = [1900, 2000, 2024].map((year) => ({ year, text: String(year) }));',
  '.rubricon/main.js': TS_WORK,
};

describe('the language', () => {
  test.each([
    ['a Python file', { 'leap.py': PY_WORK }, 'python'],
    ['a Python kit', { ...PYTHON_KIT, 'leap.py': PY_WORK }, 'python'],
    ['an untouched Python kit', { ...PYTHON_KIT, 'leap.py': PY_STUB }, 'python'],
    ['TypeScript with a stray script', { 'src/leap.ts': TS_WORK, 'script.py': 'print(1)' }, undefined],
    [
      'TypeScript with a package',
      { 'src/leap.ts': TS_WORK, 'v/lib/site-packages/leap.py': PY_WORK },
      undefined,
    ],
    ['both starters, with Python edited', { 'ts/src/leap.ts': TS_STUB, 'py/leap.py': PY_WORK }, 'python'],
    ['both starters, with TypeScript edited', { 'src/leap.ts': TS_WORK, 'leap.py': PY_STUB }, undefined],
    [
      'both starters and a stray script',
      { 'src/leap.ts': TS_WORK, 'leap.py': PY_STUB, 'plot.py': PY_PLAY },
      undefined,
    ],
    ['both starters untouched', { 'src/leap.ts': TS_STUB, 'leap.py': PY_STUB }, undefined],
  ])('of %s is plain', async (_, files, language) => {
    const intake = await arrange(both, files);
    expect(intake).toMatchObject({ status: 'ready', flags: [] });
    expect(intake.submission.language).toBe(language);
  });

  test('is told inside a zip', async () => {
    const intake = await arrange(both, { 'hw.zip': await zipOf({ 'hw/leap.py': PY_WORK }) });
    expect(intake.submission.language).toBe('python');
  });

  test('of real work in both is for a person to choose', async () => {
    expect(await refusal(arrange(both, { 'src/leap.ts': TS_WORK, 'leap.py': PY_WORK }))).toBe(
      'There is work in both JavaScript ("src/leap.ts") and Python ("leap.py"), and only one can be graded. Keep only one of them.',
    );
  });

  test('of a false start is passed over, and student and staff are told', async () => {
    const intake = await arrange(both, { 'src/leap.ts': `${TS_STUB}let x;\n`, 'leap.py': PY_WORK });
    const note = 'The work in Python was graded, and not the work in JavaScript ("src/leap.ts").';
    expect(intake.submission).toMatchObject({ language: 'python', notes: [note] });
    expect(intake.flags).toEqual([`${note} That is barely begun.`]);
  });

  test.each([
    [
      javascriptOnly,
      { 'leap.py': PY_WORK },
      '"leap.py" is Python, but this assignment is graded only in JavaScript.',
    ],
    [javascriptOnly, { 'src/leap.ts': TS_STUB, 'leap.py': PY_WORK }, '"leap.py" is Python, but'],
    [
      pythonOnly,
      { 'leap.js': TS_WORK },
      '"leap.js" is JavaScript, but this assignment is graded only in Python.',
    ],
    [pythonOnly, { 'leap.py': PY_STUB, 'leap.js': TS_WORK }, '"leap.js" is JavaScript, but'],
    [
      both,
      { 'src/leap.ts': TS_STUB, 'mine.py': 'def leap(y):\n    return y % 4 == 0' },
      'Expected "leap.py"',
    ],
    [both, { 'leap.py': PY_STUB, 'mine.js': 'const leap = (y) => y % 4 === 0;' }, 'Expected "src/leap.ts"'],
    [both, { 'leap.ipynb': '{}' }, '"leap.ipynb" is a Jupyter notebook'],
    [both, { 'leap.py': PY_STUB, 'src/leap.ts': TS_STUB, 'Untitled.ipynb': '{}' }, 'is a Jupyter notebook'],
    [both, { 'leap.pyc': 'x' }, '"leap.pyc" is compiled Python'],
    [both, { 'leap.py': PY_STUB, 'main.py': PY_WORK }, '"main.py" looks like the work'],
    [both, { 'a.py': PY_WORK, 'b.py': `${PY_WORK}x = 1` }, 'No source file for this assignment was found'],
  ])('that cannot be graded is never a zero (case %#)', async (assignment, files, reason) => {
    expect(await refusal(arrange(assignment, files))).toContain(reason);
  });
});

describe('work in Python', () => {
  test.each([
    'Leap.PY',
    'leap (1).py',
    'leap-2.py',
    'leap.py.txt',
    'leap.py.py',
    'lovelaceada_12_345_leap-1.py',
    'week 1/project/src/leap.py',
    'main.py',
    'main.py.txt',
  ])('is found as %s', async (name) => {
    const { files } = await ready(arrange(both, { [name]: PY_WORK }));
    expect(files).toEqual({ 'leap.py': PY_WORK, 'play.py': PY_PLAY });
  });

  test('is the one script among several that defines the names', async () => {
    const others = { 'main.py': 'from years import is_leap\nprint(is_leap(4))', 'play.py': PY_PLAY };
    const tests = { 'test_years.py': PY_WORK, 'YearsTester.py': PY_WORK };
    const { files, notes } = await ready(arrange(both, { 'years.py': PY_WORK, ...others, ...tests }));
    expect(files['leap.py']).toBe(PY_WORK);
    expect(notes).toContain('"years.py" was graded as "leap.py".');
  });

  test("is found beside a helper that has the name of one of the reference's", async () => {
    const withHelper = loadAssignment(makeBilingual({ files: { 'solution-py/rules.py': 'FOUR = 4' } }));
    const { files } = await ready(arrange(withHelper, { 'mine.py': PY_WORK, 'rules.py': 'N = 4' }));
    expect(files).toMatchObject({ 'leap.py': PY_WORK, 'rules.py': 'N = 4' });
  });

  test('keeps its modules and packages, and drops its tests and caches', async () => {
    const own = { 'leap.py': PY_WORK, 'contest.py': 'a = 1', 'lib/__init__.py': '', 'lib/dates.py': 'b = 2' };
    const rest = [
      'test_leap.py',
      'leap_tester.py',
      'tests/util.py',
      '__pycache__/leap.cpython-311.pyc',
      '.venv/x.py',
    ];
    const { files } = await ready(
      arrange(both, { ...own, ...Object.fromEntries(rest.map((path) => [path, 'x'])) }),
    );
    expect(files).toEqual({ ...own, 'play.py': PY_PLAY });
  });

  test('gets back a module whose name or folder an LMS has changed', async () => {
    const leap = `from dates.rules import (\n    four,\n)\nimport Helper\n${PY_WORK}`;
    const { files } = await ready(
      arrange(both, { 'leap-1.py': leap, 'rules.py': 'four = 4', 'Helper-1.py': 'h = 1' }),
    );
    expect(files).toMatchObject({ 'dates/rules.py': 'four = 4', 'Helper.py': 'h = 1' });
  });

  test('never has a file moved onto a standard module, or into another module', async () => {
    const leap = `import random\nfrom collections import deque\nfrom rules import board\n${PY_WORK}`;
    const own = {
      'leap.py': leap,
      'old/random.py': 'r = 1',
      'deque.py': 'd = 1',
      'rules.py': 'board = 1',
      'board.py': 'b = 1',
    };
    expect((await ready(arrange(both, own))).files).toEqual({ ...own, 'play.py': PY_PLAY });
  });

  test.each(['env/', ''])('leaves out a virtual environment at "%s", links and all', async (at) => {
    const folder = folderOf({
      [`${at}leap.py`]: PY_WORK,
      [`${at}pyvenv.cfg`]: 'home = /usr/bin',
      [`${at}bin/activate_this.py`]: 'import os',
      [`${at}lib/python3.11/os.py`]: 'x = 1',
    });
    symlinkSync('activate_this.py', join(folder, at, 'bin/python'));
    symlinkSync('lib', join(folder, at, 'lib64'));
    expect(Object.keys((await ready(readSubmission(both, folder))).files).sort()).toEqual([
      'leap.py',
      'play.py',
    ]);
  });

  test.each([
    ['a byte order mark and CRLF', '', 'é', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['Latin-1', '# -*- coding: latin-1 -*-\n', 'é', (text) => Buffer.from(text, 'latin1')],
    ['UTF-8 under an old declaration', '# coding: cp1251\n', 'é', (text) => Buffer.from(text)],
    [
      'a declared encoding',
      '#!/bin/python\n# coding=cp1251\n',
      'Я',
      (text) => Buffer.from(text.replace('Я', '\xdf'), 'latin1'),
    ],
  ])('is read from %s', async (_, top, letter, save) => {
    const text = `${top}NAME = "${letter}"\n${PY_WORK}`;
    expect((await ready(arrange(both, { 'leap.py': save(text) }))).files['leap.py']).toBe(text);
  });

  test.each([
    ['import a, b.c as d  # e, f', ['a', 'b.c']],
    ['try: import a; import größe', ['a', 'größe']],
    ['from . import a', ['.', '.a']],
    ['from a import (b,  # one, two\n  c as d,\n)', ['a', 'a.b', 'a.c']],
    ['from a import \\\n  b', ['a', 'a.b']],
    ['from a import *\nimportant = 1', ['a']],
  ])('imports what %j says', (text, found) => {
    expect(python.importsOf('leap.py', text)).toEqual(found);
  });
});
