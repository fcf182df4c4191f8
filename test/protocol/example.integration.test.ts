import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { withoutBundles } from '../../grader/bridge/bundles.ts';
import { Channel } from '../../grader/bridge/channel.ts';
import { Connection } from '../../grader/bridge/connection.ts';
import { bindExports } from '../../grader/bridge/exports.ts';
import { NO_MATCHERS } from '../../grader/bridge/steering.ts';
import type { ByteStream } from '../../grader/protocol/frames.ts';
import { createLauncher } from '../../grader/sandbox/caller/launcher.ts';
import { findIsolation } from '../../grader/sandbox/probe/probe.ts';
import { buildReference } from '../../grader/suites/runner/reference.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeAssignment, makeFolder } from '../helpers/assignment.ts';

const page = readFileSync(join(PACKAGE_ROOT, 'docs/internals/protocol.md'), 'utf8');

test("the protocol page's example is what a real host and guest say", async () => {
  const assignment = loadAssignment(
    makeAssignment({
      'solution/work.ts': 'export const double = (list) => list.map((n) => n * 2);',
      'work.test.ts': '',
    }),
  );
  const { limits, language } = assignment;
  const { program } = await buildReference(assignment);
  const isolation = await findIsolation('auto', language.runtime);
  const script = language.runtime.guestScript;
  const launcher = createLauncher({ isolation, limits, script, scratchRoot: makeFolder() });
  onTestFinished(() => launcher.close());
  const sandbox = launcher.launch();
  const said = record(sandbox);

  const trust = { isSuiteCode: () => false, suiteTexts: () => [], secrets: new Set(), matchers: NO_MATCHERS };
  const connection = new Connection(new Channel(sandbox, limits, program), trust, []);
  const work = {};
  await bindExports(connection, { path: 'work.ts' }, work, () => {});
  const { double } = work;
  await expect(Promise.resolve(double([1, 2]))).resolves.toEqual([2, 4]);
  connection.close();

  const [install, ...later] = messagesIn(said.host);
  install.values[0] = install.values[0].replace(JSON.stringify(withoutBundles(program)), '…');
  expect([install, ...later]).toEqual(shownFor('host'));
  expect(messagesIn(said.guest)).toEqual(shownFor('guest'));
});

/** Keeps a copy of the bytes that each side sends from now on. */
function record(stream: ByteStream): { host: Buffer[]; guest: Buffer[] } {
  const said = { host: [], guest: [] };
  const { read, write } = stream;
  vi.spyOn(stream, 'write').mockImplementation((bytes) => {
    said.host.push(Buffer.from(bytes));
    write(bytes);
  });
  vi.spyOn(stream, 'read').mockImplementation((into) => {
    const count = read(into);
    said.guest.push(Buffer.from(into.subarray(0, count)));
    return count;
  });
  return said;
}

function messagesIn(chunks: Buffer[]) {
  const messages = [];
  for (let rest = Buffer.concat(chunks); rest.length > 0; ) {
    const end = 4 + rest.readUInt32LE();
    messages.push(JSON.parse(rest.toString('utf8', 4, end)));
    rest = rest.subarray(end);
  }
  return messages;
}

function shownFor(side: string): unknown[] {
  return [...page.matchAll(new RegExp(`^${side} +(\\{.*)$`, 'gm'))].map(([, json]) => JSON.parse(json));
}
