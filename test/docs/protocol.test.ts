import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

const read = (path: string): string => readFileSync(join(PACKAGE_ROOT, path), 'utf8');

test('the protocol page names every request', () => {
  const unions = read('grader/protocol/messages.ts').match(/type (Reflection|\w+Request) =.*?';/gs);
  const names = unions.flatMap((union) => union.match(/(?<=[=|] ')[\w-]+/g));
  const page = read('docs/internals/protocol.md');
  expect(names).toEqual(expect.arrayContaining(['apply', 'install', 'ambient']));
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
