import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { renderTerminal } from '../../grader/report/terminal.ts';
import { unscoredResult } from '../../grader/score/score.ts';
import { grade, rubricOf } from '../score/grade.ts';
import { crash, sampleResult } from './sample.ts';

const plain = (result) => renderTerminal(result, picocolors.createColors(false));

test('shows the marks', () => {
  expect(plain(sampleResult())).toMatchInlineSnapshot(`
    "Leap years

      ✗ 8 / 20  Tells leap years (2 of 5 tests passed)
      ✗ 0 / 5   Counts days (0 of 2 tests passed)
      ✗ 0 / 5   Uses a loop (your code does not meet this yet)
      … – / 10  Explains the rule (waits for a person)
      ✓ 2 / 2   Julian calendar (extra credit)

    Score so far: 10 / 40, including 2 points of extra credit
    10 points are still to be marked by a person.
    Fix first: isLeap › 1900 is not a leap year
    Note: Read Leap.ts as src/leap.ts."
  `);
});

test('colour changes nothing else', () => {
  const coloured = renderTerminal(sampleResult(), picocolors.createColors(true));
  expect(coloured).toContain('\x1b[31m✗');
  expect(stripVTControlCharacters(coloured)).toBe(plain(sampleResult()));
});

test("a student's text can neither drive the terminal nor start a line", () => {
  const text = plain(grade([{ id: 'a' }], [crash(['a'], '\x1b[2J\n::error::x')], { notes: ['\rScore: 10'] }));
  expect(text).toContain('Fix first: src/leap.ts:9: \\x1b[2J\\n::error::x\nNote: \\rScore: 10');
});

test('no mark is not a zero', () => {
  const text = plain(unscoredResult(rubricOf([{ id: 'a' }]), 'needs-attention', 'SECRET'));
  expect(text).toContain('not a zero');
  expect(text).not.toContain('SECRET');
});
