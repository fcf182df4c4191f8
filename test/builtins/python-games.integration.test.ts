// The Python versions of the games, run by Python alone and compared with the TypeScript ones.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assignmentIn, loadAssignment } from '../../grader/assignment/assignment.ts';
import { withIncludes } from '../../grader/authoring/includes.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { isInKit } from '../../grader/score/rerun.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { run as runBox } from '../../reference/blackbox/src/terminal.ts';
import { run as runTown } from '../../reference/charlottansville/src/terminal.ts';
import { DUNGEONS, REPLAYS } from '../../reference/dungeon/src/examples.ts';
import { play, replay, THEMES } from '../../reference/dungeon/src/index.ts';
import { run as runDungeon } from '../../reference/dungeon/src/terminal.ts';
import { run as runLakes } from '../../reference/ogopogo/src/terminal.ts';
import { anyLayout, anyMoves, roundTrip } from '../../rubrics/dungeon/support/cases.ts';
import { textOf } from '../../rubrics/dungeon/support/rules.ts';
import { typing, watch } from '../../starter/dungeon/test/helpers.ts';

const python = (folder, args, input) =>
  execaSync(process.env.RUBRICON_PYTHON ?? 'python3', ['-B', ...args], {
    cwd: join(PACKAGE_ROOT, folder),
    input,
  }).stdout;

/** Evaluates `call` once for each case, and gives what it returned and printed. `ask` types the case's lines. */
function inPython(folder, call, cases) {
  const script = `
import contextlib, io, json, sys, types
import terminal
results = []
for case in json.load(sys.stdin):
    lines = iter(case["lines"])
    case = types.SimpleNamespace(**case, ask=lambda _: next(lines, None))
    with contextlib.redirect_stdout(io.StringIO()) as out:
        results.append([${call}, out.getvalue().removesuffix("\\n")])
json.dump(results, sys.stdout)`;
  const ascii = JSON.stringify(cases).replaceAll('\uFEFF', '\\ufeff');
  return JSON.parse(python(folder, ['-c', script], ascii));
}

function inTypeScript(call, cases) {
  return cases.map((one) => {
    const { score, printed } = watch(() => call({ ...one, ask: typing(one.lines).ask }));
    return [score ?? null, printed];
  });
}

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { numRuns, seed: 1 });
const anySeed = fc.bigInt(0n, 2n ** 63n - 1n).map(String);

describe('the dungeon', () => {
  const untidy = (text) => `\uFEFF${text.toLowerCase().replaceAll(' ', ' \t').replaceAll('\n', ' \r\n\r\n')}`;
  const games = sample(fc.tuple(anyLayout('GGPW'), anyMoves('NNEESWX'), fc.boolean(), fc.boolean()), 500).map(
    ([layout, wishes, returns, isTidy]) => {
      const moves = returns ? roundTrip(layout.size, wishes.replaceAll('X', '')) + wishes : wishes;
      const [text, recording] = [textOf(layout), `${textOf(layout)}\n${moves}`].map(isTidy ? String : untidy);
      return { text, recording, lines: [...moves] };
    },
  );

  test('play says and scores the same in both languages', () => {
    expect(inPython('reference/dungeon-python', 'terminal.play(case.text, case.ask)', games)).toEqual(
      inTypeScript(({ text, ask }) => play(text, ask), games),
    );
  });

  test.each(['reference', 'starter'])("the %s's replay says and scores the same", (folder) => {
    const call = 'terminal.replay(case.recording, terminal.THEMES["station"])';
    expect(inPython(`${folder}/dungeon-python`, call, games)).toEqual(
      inTypeScript(({ recording }) => replay(recording, THEMES.station), games),
    );
  });

  test('the same seed and words give the same game, or the same complaint', () => {
    const word = fc.constantFrom(...Object.keys({ ...DUNGEONS, ...REPLAYS }), 'Station', 'mine', 'attic');
    const args = fc.array(word, { maxLength: 2 });
    const cases = sample(fc.record({ seed: anySeed, args, lines: anyMoves('NNEESW').map(Array.from) }), 200);
    expect(inPython('reference/dungeon-python', 'terminal.run(case)', cases)).toEqual(
      inTypeScript(runDungeon, cases),
    );
  });

  test('terminal.py plays with no Node, and the end of input loses', () => {
    const played = (input) => python('reference/dungeon-python', ['terminal.py', 'cellar'], input);
    expect(played('n\ne\ne\nw\nw\ns\n')).toContain('Score: 994');
    expect(played('n\n')).toContain('Score: -1000');
  });
});

describe('Charlottansville', () => {
  test('the same seed and commands give the same game', () => {
    const quest = ['go west', 'go west', 'go south', 'take dumpling', 'go north', 'feed', 'take diploma'];
    const win = [...quest, 'go east', 'go east', 'go north', 'graduate'];
    const exits = ['north', 'south', 'east', 'enter', 'exit', 'secret  passage', ''].map(
      (way) => `go ${way}`,
    );
    const others = [
      'get undressed',
      'get dressed',
      ' LOOK ',
      'help',
      'drop dumpling',
      'drop',
      'inventory',
      'jig',
    ];
    const lines = fc.array(fc.constantFrom(...win, ...exits, ...others), { minLength: 40, maxLength: 80 });
    const cases = [
      { seed: '4', args: [], lines: win },
      ...sample(fc.record({ seed: anySeed, args: fc.constantFrom([], [], ['classic']), lines }), 100),
    ];
    const games = inPython('reference/charlottansville-python', 'terminal.run(case)', cases);
    expect(games).toEqual(inTypeScript(runTown, cases));
    expect(games[0][1]).toContain('You win!');
  });

  test('terminal.py plays with no Node', () => {
    const printed = python('reference/charlottansville-python', ['terminal.py'], 'get undressed\n');
    expect(printed).toContain("Brr! It's cold!");
    expect(printed).toContain('Play again soon!');
  });

  test("the handout's examples run, and print what it says", () => {
    const examples = [...handoutOf('charlottansville').matchAll(/```python\n(.*?)```/gs)].map(
      ([, code]) => code,
    );
    const script = ['from exports import *', 'world = setup_Cville()', ...examples].join('\n');
    const printed = python('reference/charlottansville-python', ['-c', script], '');
    const promised = [...script.matchAll(/# (?:prints: )?(.* says -- .*)/g)].map(([, line]) => line);
    expect(promised).toHaveLength(3);
    expect(printed.split('\n')).toEqual(expect.arrayContaining(promised));
  });
});

describe('Black Box', () => {
  test('the same seed, words and moves give the same game', () => {
    const number = fc.integer({ min: -1, max: 10 });
    const move = fc.oneof(
      { arbitrary: fc.tuple(fc.constantFrom('shoot 0', 'shoot 9', ' SHOOT 4,'), number), weight: 4 },
      { arbitrary: fc.tuple(fc.constant('shoot'), number, fc.constantFrom(0, 9)), weight: 4 },
      fc.tuple(fc.constant('guess'), number, number),
      fc.constantFrom(['help'], ['']),
    );
    const lines = fc
      .array(move, { minLength: 20, maxLength: 40 })
      .map((all) => all.map((one) => one.join(' ')));
    const args = fc.constantFrom([], ['1'], ['10'], ['11'], ['lots']);
    const cases = sample(fc.record({ seed: anySeed, args, lines }), 60);
    expect(inPython('reference/blackbox-python', 'terminal.run(case)', cases)).toEqual(
      inTypeScript(runBox, cases),
    );
  });

  test('terminal.py plays with no Node', () => {
    const printed = python('reference/blackbox-python', ['terminal.py', '7'], 'help\n');
    expect(printed).toMatch(/Atoms left: 7\..*You gave up\. Score: 25\./s);
  });
});

describe('Ogopogo', () => {
  test('the same seed and commands give the same game', () => {
    const vaseux = 'right grab right right grab right right right shoot left left portage';
    const skaha = 'left grab left shoot left grab left left left shoot right right portage';
    const okanagan = `left left grab right right right right grab${' shoot right'.repeat(8)}`;
    const route = `${vaseux} ${skaha} ${okanagan}`.split(' ');
    const command = fc.constantFrom(...route, 'inventory', ' HELP ', 'dance', '');
    const lines = fc
      .tuple(fc.nat(route.length), fc.array(command, { minLength: 20 }))
      .map(([length, rest]) => [...route.slice(0, length), ...rest]);
    const cases = [
      { seed: '9223372036854775807', lines: route },
      ...sample(fc.record({ seed: anySeed, lines }), 100),
    ];
    const games = inPython('reference/ogopogo-python', 'terminal.run(case)', cases);
    expect(games).toEqual(inTypeScript(runLakes, cases));
    expect(games[0][1]).toContain('You win!');
  });

  test('terminal.py plays with no Node', () => {
    expect(python('reference/ogopogo-python', ['terminal.py'], 'right\ngrab\n')).toContain('stow the camera');
  });

  test("a test with a hint for each language gives Python's", async () => {
    const grader = await openGrader(assignmentIn(loadAssignment('ogopogo'), 'python'));
    await grader.close();
    const hints = grader.tests.flatMap(({ hint }) => hint ?? []);
    expect(hints).toContain('Use `strip()` and `lower()` on the text before you compare it.');
    expect(hints).toContain('help is one of the seven.');
    expect(hints.join('\n')).not.toMatch(/JavaScript|Math\.|splice|includes|\|\||setup\.(?!get)/);
  });
});

test.each(['blackbox', 'ogopogo'])("the examples in %s's Python handout give what they say", (id) => {
  const [, example] = /```python\n(.*?)```/s.exec(handoutOf(id));
  const claim = /^(.*) {2}# (\(.*?\)|\[\]|None|True|False|\d+|'\w+').*/gm;
  const script = `from ${id === 'ogopogo' ? id : 'BlackBoxGame'} import *\n${example}`;
  const printed = python(`reference/${id}-python`, ['-c', script.replace(claim, 'print(">", repr($1))')], '');
  expect(printed.match(/^> .*/gm)).toEqual([...example.matchAll(claim)].map(([, , value]) => `> ${value}`));
});

test.each(['blackbox', 'ogopogo', 'dungeon', 'charlottansville'])(
  'the Python handout of %s has no JavaScript',
  (id) => {
    const javascript =
      /\b(?:null|const|instanceof|throws?|TypeScript|console|[a-z]{2,}[A-Z]\w*)\b|`(?:true|false)`|\.ts\b|\bthis\.\w|\bsuper\.|src\/|=>|new [A-Z]/g;
    expect(handoutOf(id).match(javascript)).toBeNull();
  },
);

test("a Python kit takes its public tests from the TypeScript starter's", () => {
  const assignment = assignmentIn(loadAssignment('dungeon'), 'python');
  expect(isInKit(assignment, { suite: '../../starter/dungeon/test/dungeon.test.ts' })).toBe(true);
  expect(isInKit(assignment, { suite: 'hidden/dungeon.test.ts' })).toBe(false);
});

function handoutOf(id) {
  const path = join(PACKAGE_ROOT, `starter/${id}-python/README.md`);
  return withIncludes(path, readFileSync(path)).toString();
}
