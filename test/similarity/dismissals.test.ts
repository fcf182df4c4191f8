import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  DISMISSALS_FILE,
  digestOf,
  dismissLead,
  listLeads,
  readDismissals,
  reopenLead,
} from '../../grader/similarity/dismissals.ts';
import { makeFolder } from '../helpers/assignment.ts';

const PAIRS = [
  { a: 'ada', b: 'bo', score: 0.9, lead: true },
  { a: 'ada', b: 'cy', score: 0.8, lead: true },
  { a: 'bo', b: 'cy', score: 0.2, lead: false },
];
const DIGESTS = { ada: '1', bo: '2', cy: '3' };
const said = { note: 'Both follow the lecture.', by: 'Robin', at: '2026-10-02T09:00:00.000Z' };
const dismissal = { a: 'bo', b: 'ada', ...said, digests: ['2', '1'] };
const leadsIn = (out, digests = DIGESTS) => listLeads(PAIRS, readDismissals(out), (id) => digests[id]);
const statesIn = (out, digests = DIGESTS) => leadsIn(out, digests).map(({ state }) => state);

test('a dismissal holds for its pair in either order, until it is taken back', () => {
  const out = makeFolder();
  expect(statesIn(out)).toEqual(['open', 'open']);
  dismissLead(out, dismissal);
  dismissLead(out, { a: 'ada', b: 'cy', ...said, digests: ['1', '3'] });
  expect(leadsIn(out)[0]).toEqual({ ...PAIRS[0], state: 'dismissed', dismissal: said });
  reopenLead(out, PAIRS[0]);
  expect(statesIn(out)).toEqual(['open', 'dismissed']);
});

test.each(['ada', 'bo'])('a lead opens again, with its note, when the work of %s changes', (id) => {
  const out = makeFolder();
  dismissLead(out, dismissal);
  expect(leadsIn(out, { ...DIGESTS, [id]: 'new' })[0]).toMatchObject({ state: 'changed', dismissal: said });
});

test('a second dismissal replaces the first', () => {
  const out = makeFolder();
  dismissLead(out, dismissal);
  dismissLead(out, { ...dismissal, note: 'Read again.' });
  expect(readDismissals(out).map(({ note }) => note)).toEqual(['Read again.']);
});

test('a digest follows the code, and neither the order of files nor their line endings', () => {
  const digest = (files) => digestOf(new Map(Object.entries(files)));
  expect(digest({ a: 'x\r\n', b: 'y' })).toBe(digest({ b: 'y', a: 'x\n' }));
  expect(digest({ a: 'x' })).not.toBe(digest({ a: 'y' }));
});

test('the file is read as an editor saves it', () => {
  const text = `\ufeff${JSON.stringify({ version: 1, dismissals: [dismissal] })}\r\n`;
  expect(readDismissals(makeFolder({ [DISMISSALS_FILE]: text }))).toEqual([dismissal]);
});

test.each([
  ['{', /Repair it/],
  ['null', /needs "version": 1/],
  ['{"version":2}', /newer Rubricon/],
  ['{"version":1,"dismissals":[{"a":"ada"}]}', /dismissal 1 needs/],
])('%s is refused, and not written over', (text, message) => {
  const out = makeFolder({ [DISMISSALS_FILE]: text });
  expect(() => dismissLead(out, dismissal)).toThrow(message);
  expect(readFileSync(join(out, DISMISSALS_FILE), 'utf8')).toBe(text);
});
