import { expect, test } from 'vitest';
import { scriptIn } from '../../../grader/languages/javascript/command.ts';
import { parseShellLine } from '../../../grader/suites/programs/shell.ts';
import { Transcript } from '../../../grader/suites/programs/transcript.ts';

test.each([
  [`node a.js 'b c' "d \\"e\\"" f\\ g '' "5$"`, { words: ['node', 'a.js', 'b c', 'd "e"', 'f g', '', '5$'] }],
  ['cd src && N=1 node a.js M=2', { folder: 'src', environment: { N: '1' }, words: ['node', 'a.js', 'M=2'] }],
  [`printf '%s\\n' a b | node a.js`, { input: { text: 'a\nb\n' } }],
  ['echo -n a b|node a.js', { input: { text: 'a b' } }],
  ['cat a b | node a.js', { input: { files: ['a', 'b'] } }],
  ['node a.js <in >>out 2>&1', { input: { files: ['in'] }, outputs: { 2: { file: 'out', appends: true } } }],
])('reads %s', (line, parts) => {
  expect(parseShellLine(line)).toMatchObject(parts);
});

test.each(['a; b', 'a && b', 'a | b', 'a $B', 'a "$(b)"', 'a `b`', 'a *', 'a &', 'a\nb', "a 'b", 'a <'])(
  'refuses %j',
  (line) => expect(parseShellLine(line)).toBeUndefined(),
);

test.each(['node -e 1', 'node -r ./b.js a.js', 'node --import=b a.js', 'node', 'npm start'])(
  '%s runs no file',
  (line) => expect(scriptIn(line.split(' '))).toBeUndefined(),
);

test('piped lines are shown at their prompts, and before the output where there are none', () => {
  const screenOf = (...outputs) => {
    const transcript = new Transcript();
    transcript.add('Ada\n36\n', true);
    for (const text of outputs) transcript.add(text);
    return transcript.toString();
  };
  expect(screenOf('Hello\n', 'Name? ', 'Age? ', 'Bye\n')).toBe('Hello\nName? Ada\nAge? 36\nBye\n');
  expect(screenOf('Bye\n')).toBe('Ada\n36\nBye\n');
});
