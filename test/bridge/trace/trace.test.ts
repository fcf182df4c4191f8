import { expect, test } from 'vitest';
import { Trace } from '../../../grader/bridge/trace/trace.ts';
import { describeFailure } from '../../../grader/report/failure.ts';

function start() {
  const trace = new Trace(() => false);
  const play = () => {};
  trace.exported('game.ts', 'play', play);
  trace.beginTest();
  const call = (args, result, printed = '') => {
    const step = trace.prepare('apply', [play, undefined, ...args]);
    trace.record(step);
    trace.printed(printed);
    trace.returned(step, result);
  };
  const snippet = () =>
    describeFailure({ outcome: 'wrong-answer', failure: { message: '', ...trace.before() } }).join('\n');
  return { trace, call, snippet };
}

test('a snippet prints its result, and what a callback is told', () => {
  const { call, snippet } = start();
  call([1, () => {}], 5);
  expect(snippet()).toContain('\nconsole.log(play(1, console.log));\n');
});

test('after a call that gives back nothing, it prints what the call was given', () => {
  const { call, snippet } = start();
  call([[2, 1]], undefined);
  expect(snippet()).toContain('const input = [2, 1];\nplay(input);\nconsole.log(input);\n');
});

test('of many cases, only the failing one keeps its output', () => {
  const { trace, call } = start();
  for (let seed = 0; seed < 20; seed++) call([seed], 0, `game ${seed}\n`);
  expect(trace.before().printed).toBe('game 19\n');
});

test('a property that goes on shrinking keeps the output of its last failure', () => {
  const { trace, call } = start();
  const error = new Error();
  for (const seed of [9, 4, 0]) {
    trace.beginRun();
    call([seed], 0, `game ${seed}\n`);
    if (seed === 4) trace.failed(error);
  }
  expect(trace.before(error).printed).toBe('game 4\n');
});
