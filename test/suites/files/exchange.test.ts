import { linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SyncedFolder } from '../../../grader/protocol/folder.ts';
import { ProtocolError } from '../../../grader/protocol/messages.ts';
import { checkChanges } from '../../../grader/suites/files/exchange.ts';
import { makeFolder } from '../../helpers/assignment.ts';

test.each([
  ['/../a', ''],
  ['/a/./b', ''],
  ['a', ''],
  ['/', null],
  ['', null],
  ['/a\0', ''],
  ['/a'.repeat(65), true],
  ['/a', { link: '/' }],
])('a change to %j of %j is refused', (...change) => {
  expect(() => checkChanges([JSON.stringify([change])])).toThrow(ProtocolError);
});

test('no link is read or written through', () => {
  const [top, outside] = [makeFolder(), makeFolder({ secret: 'kept' })];
  symlinkSync(outside, join(top, 'folder'));
  symlinkSync(join(outside, 'secret'), join(top, 'soft'));
  const folder = new SyncedFolder(top);
  expect(folder.takeChanges()).toEqual([]);
  linkSync(join(outside, 'secret'), join(top, 'hard'));
  for (const path of ['/folder/secret', '/folder/new', '/soft', '/hard'])
    folder.apply([path, btoa('changed')]);
  folder.apply(['/folder/secret', null]);
  expect([readdirSync(outside), readFileSync(join(outside, 'secret'), 'utf8')]).toEqual([['secret'], 'kept']);
});
