// Plants one Python beginner's slip at a time in a reference, and checks where the report then points.
import { assignmentIn, loadAssignment } from '../../grader/assignment/assignment.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { seededRandom, seedFrom } from '../../grader/protocol/random.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { judge } from './planting.ts';

export const GAMES = ['ogopogo', 'blackbox', 'dungeon', 'charlottansville'];

/** Each changes one line, where its pattern fits. */
const KINDS = {
  'no return': [/^( +)return (?!None)/, '$1'],
  'print for return': [/^( +)return (.*[^([{])$/, '$1print($2)'],
  'no self parameter': [/(def \w+\()self(?:, )?/, '$1'],
  'no self.': [/\bself\./, ''],
  'misspelt variable': [/(?<=[([] ?|, |= |return )([a-z_]{2,})([a-z])([a-z])(?=[,)\].]|$)/, '$1$3$2'],
  'misspelt attribute': [/(?<=\w)\.([a-z_]{2,})([a-z])([a-z])\b/, '.$1$3$2'],
  'misspelt def': [/(def [a-z_]{2,})([a-z])([a-z])\(/, '$1$3$2('],
  __int__: [/def __init__/, 'def __int__'],
  'not called': [/(\.\w+)\(\)/, '$1'],
  '== for =': [/^( +[\w.[\]]+) = /, '$1 == '],
  'str + int': [/f"([^"{]*)\{([\w.]+)\}([^"{]*)"/, '("$1" + $2 + "$3")'],
  'shared attribute': [/^ {8}self\.(\w+)(?::[^=]+)? = (\[\]|\{\}|set\(\))$/, '        pass'],
  'def indented': [/^( *)def /, '$1    def '],
  'off by one': [/ ([<>])(=?) /, (_all, sign, equal) => ` ${sign}${equal ? '' : '='} `],
  'and for or': [
    /^( +(?:if|elif|return) [^"]*) (and|or) /,
    (_all, start, word) => `${start} ${word === 'or' ? 'and' : 'or'} `,
  ],
};
const NAMES = Object.keys(KINDS);

/** Grades `count` slips that compile and fail a test, the kinds in turn. */
export async function plantPythonSlips(id, count, seed) {
  const loaded = assignmentIn(loadAssignment(`${PACKAGE_ROOT}/rubrics/${id}/rubric.json`), 'python');
  const assignment = { ...loaded, limits: { ...loaded.limits, submissionSeconds: 20 } };
  const files = assignment.referenceFiles;
  const choices = [...files].flatMap(([file, text]) =>
    assignment.provided.includes(file) ? [] : slipsIn(file, text),
  );
  const random = seededRandom(seedFrom(`${id} ${seed}`));
  const grader = await openGrader(assignment);
  const rows = [];
  try {
    for (let turn = Math.floor(random() * NAMES.length); rows.length < count; turn++) {
      const options = choices.filter(({ kind }) => kind === NAMES[turn % NAMES.length]);
      const slip = options[Math.floor(random() * options.length)];
      if (!slip) continue;
      const result = await grader.grade({ files: new Map(files).set(slip.file, slip.source), notes: [] });
      const outcomes = result.tests.map(({ outcome }) => outcome);
      if (
        result.status === 'graded' &&
        !outcomes.includes('build-error') &&
        outcomes.some((one) => one !== 'passed')
      )
        rows.push({ id, ...judge(slip, result) });
    }
  } finally {
    await grader.close();
  }
  return rows;
}

function slipsIn(file, text) {
  const lines = text.split('\n');
  return lines.flatMap((line, at) =>
    NAMES.flatMap((kind) => {
      const planted = lines.with(at, line.replace(...KINDS[kind]));
      if (planted[at] === line || /^\s*(?:#|"""|@|import|from)/.test(line)) return [];
      let where = at;
      if (kind === 'def indented') {
        const depth = indentOf(line);
        const isInside = (next) => next === '' || indentOf(next) > depth || next.trim().startsWith(')');
        for (let next = at + 1; next < lines.length && isInside(lines[next]); next++)
          planted[next] = `    ${lines[next]}`;
      } else if (kind === 'shared attribute') {
        where = lines.findLastIndex((one, index) => index < at && one.startsWith('    def ')) - 1;
        planted[where] = line.replace('    self.', '');
      }
      const name = ownerAt(planted, where);
      return name ? { kind, file, name, line: where + 1, source: planted.join('\n') } : [];
    }),
  );
}

const indentOf = (line) => line.search(/\S/);

/** The function or class that holds a line, as a suspect names it. */
function ownerAt(lines, at) {
  const owners = [];
  for (let above = at, depth = Infinity; above >= 0; above--) {
    const indent = indentOf(lines[above]);
    if (indent < 0 || indent >= depth || lines[above].trim().startsWith(')')) continue;
    depth = indent;
    const [, word, name] = /^ *(def|class) (\w+)/.exec(lines[above]) ?? [];
    if (name) owners.push({ word, name });
  }
  const [own, outer] = owners;
  return outer?.word === 'class' ? `${outer.name}.${own.name}` : own?.name;
}
