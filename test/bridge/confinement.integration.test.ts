import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeAssignment, makeFolder } from '../helpers/assignment.ts';
import { verdictsIn } from '../helpers/verdicts.ts';

const WORK = `const attempt = (run) => { try { return String(run()); } catch (error) { return error.code; } };
  exports.read = (path) => attempt(() => require('fs').readFileSync(path));
  exports.write = (path) => attempt(() => require('fs').writeFileSync(path, 'written'));
  exports.stream = (path) => void new (require('fs').WriteStream)(path).on('error', () => {}).end('written');
  exports.own = () => (require('fs').writeFileSync('own.txt', 'own'), exports.read('own.txt'));
  exports.call = (given, ...args) => attempt(() => given(...args));
  exports.callMethod = (given, key, ...args) => attempt(() => given[key](...args));
  exports.same = (given) => given;`;

async function failuresOf(runner, suites) {
  const folder = makeFolder({ 'private.txt': 'private' });
  const head = `const PRIVATE = ${JSON.stringify(join(folder, 'private.txt'))};
    const confined = (work) => {
      expect([work.read(PRIVATE), work.write(PRIVATE + '.new'), work.own()]).toEqual(['ENOENT', 'ENOENT', 'own']);
      work.stream(PRIVATE + '.stream');
    };`;
  const files = Object.fromEntries(Object.entries(suites).map(([name, text]) => [name, head + text]));
  const rubric = makeAssignment(
    { 'package.json': {}, 'solution/work.js': WORK, ...files },
    { runner, suites: Object.keys(suites) },
  );
  const verdicts = await verdictsIn(join(rubric, '..'));
  expect(readdirSync(folder)).toEqual(['private.txt']);
  return [verdicts.length, ...verdicts.filter((line) => !line.endsWith(': passed'))];
}

test.concurrent("Vitest's mocks of Node's modules lead to the sandbox's files", async () => {
  const use = `import work from './solution/work.js'; test('confined', () => confined(work));`;
  const failures = await failuresOf('vitest', {
    'partial.test.ts': `vi.mock('node:fs', async (real) => ({ ...(await real()), statSync: vi.fn() })); ${use}`,
    'spy.test.ts': `import { readFileSync } from 'node:fs'; vi.mock('node:fs', { spy: true }); ${use}
      test('counted', () => { work.read('a'); expect(readFileSync).toHaveBeenCalledWith('a'); });
      test('the suite keeps its own files', () => expect(readFileSync(PRIVATE, 'utf8')).toBe('private'));`,
  });
  expect(failures).toEqual([4]);
});

test.concurrent("Jest's do too, and so does a function that is passed", async () => {
  const failures = await failuresOf('jest', {
    'partial.test.js': `jest.mock('fs', () => ({ ...jest.requireActual('fs'), statSync: jest.fn() }));
      test('confined', () => confined(require('./solution/work')));`,
    'passed.test.js': `const fs = require('fs'); const work = require('./solution/work');
      test.each([
        ['itself', fs.readFileSync],
        ['bound', fs.readFileSync.bind(fs)],
        ['in a mock', jest.fn(fs.readFileSync)],
        ['wrapped', (path) => fs.readFileSync(path, 'utf8')],
      ])('%s', (_, read) => expect(work.call(read, PRIVATE)).toBe('ENOENT'));
      test('the module', () => expect(work.callMethod(fs, 'readFileSync', PRIVATE)).toBe('ENOENT'));
      test('handed back', () => expect(() => work.same(fs.readFileSync)(PRIVATE)).toThrow('ENOENT'));
      test.each([
        ['require', require, 'fs'],
        ['a program', require('child_process').execFileSync, PRIVATE],
        ['code', jest.fn(require('vm').runInThisContext), '1'],
        ['fetch', jest.fn(fetch), 'data:,text'],
      ])('%s is refused', (_, given, argument) => expect(work.call(given, argument)).toBe('ERR_ACCESS_DENIED'));
      test('a mock may read its own files', () =>
        expect(work.call(jest.fn(() => fs.readFileSync(PRIVATE)), 'name')).toBe('private'));`,
  });
  expect(failures).toEqual([12]);
});
