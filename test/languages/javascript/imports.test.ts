import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CODE_EXTENSIONS } from '../../../grader/languages/javascript/files.ts';
import { DISK, followImports, importsIn, treeOf } from '../../../grader/languages/javascript/imports.ts';
import { makeFolder } from '../../helpers/assignment.ts';

test('every way to import is found, and nothing in a comment or a string', () => {
  const text = `import a from 'a'; export * from 'b'; export { c } from 'c'; import type { T } from 'types';
    await import(\`d\`); require('e'); createRequire(import.meta.url)('f'); vi.mock('g'); import h = require('h');
    // import 'comment';
    const text = "import 'string'"; await import(text);`;
  const found = importsIn('x.ts', text);
  expect(found.map(({ specifier }) => specifier).join(' ')).toBe('a b c types d e f g h');
  expect(found.filter(({ isType }) => isType)).toMatchObject([{ specifier: 'types' }]);
});

test.each(CODE_EXTENSIONS)('imports lead through a %s file alike in memory and on the disk', (extension) => {
  const files = {
    'test/a.test.ts': "import '../src/a'; import './gone'; import 'node:fs';",
    [`src/a${extension}`]: "require('./data.txt?raw'); require('.'); require('pad/left');",
    'src/data.txt': '',
    'src/index.js': 'export const view = <p />;',
    'src/unused.ts': '',
  };
  const reached = Object.keys(files).slice(0, -1);
  const inMemory = treeOf(new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
  expect(followImports(['test/a.test.ts'], inMemory)).toEqual({
    files: new Set(reached),
    packages: new Set(['pad/left']),
    missing: [{ importer: 'test/a.test.ts', specifier: './gone' }],
  });
  const root = makeFolder(files);
  const { files: onDisk } = followImports([join(root, 'test/a.test.ts')], DISK);
  expect([...onDisk]).toEqual(reached.map((path) => join(root, path)));
});
