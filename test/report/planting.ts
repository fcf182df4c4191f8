// Plants one beginner's slip at a time in working code, and checks where the report then points.
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { readSubmission } from '../../grader/intake/arrange.ts';
import { readCodebase } from '../../grader/languages/javascript/structure/analysis/codebase.ts';
import { closest, FUNCTIONS, is } from '../../grader/languages/javascript/structure/syntax/tree.ts';
import { suspectAt } from '../../grader/languages/javascript/suspects/places.ts';
import { seededRandom, seedFrom } from '../../grader/protocol/random.ts';
import { diagnose } from '../../grader/report/causes.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { studentView } from '../../grader/report/student-view.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

export const ASSIGNMENTS = ['ogopogo', 'blackbox', 'dungeon', 'charlottansville', 'byow'];

const typo = (name) => name.slice(0, -2) + name.at(-1) + name.at(-2);
const canMistype = (name) => name.length > 3 && typo(name) !== name;
const swap = (pairs) => (node, text) =>
  is(node, 'BinaryExpression', 'LogicalExpression') &&
  pairs[node.operator] &&
  text(node.start, node.left.end) +
    text(node.left.end, node.right.start).replace(node.operator, pairs[node.operator]) +
    text(node.right.start, node.end);

/** Each gives the text to put in a node's place, if the slip can be made there. */
const KINDS = {
  'no export': (node, text) =>
    is(node.parent, 'Program') &&
    is(node.declaration, 'FunctionDeclaration', 'ClassDeclaration') &&
    text(node.declaration.start, node.end),
  'no return': (node, text) =>
    is(node, 'ReturnStatement') && node.argument && `(${text(node.argument.start, node.argument.end)});`,
  'misspelt variable': (node, _text, file) =>
    file.bindings.get(node)?.reads.includes(node) &&
    !node.parent.shorthand &&
    canMistype(node.name) &&
    typo(node.name),
  'misspelt property': (node) =>
    is(node, 'Identifier') &&
    node.parent.property === node &&
    !node.parent.computed &&
    canMistype(node.name) &&
    typo(node.name),
  'no parentheses': (node, text) =>
    is(node, 'CallExpression') &&
    is(node.callee, 'MemberExpression') &&
    node.arguments.length === 0 &&
    text(node.start, node.callee.end),
  '= for ===': (node, text) =>
    node.parent?.test === node &&
    is(node.parent, 'IfStatement') &&
    is(node.left, 'Identifier', 'MemberExpression') &&
    swap({ '===': '=' })(node, text),
  'off by one': swap({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }),
  '&& for ||': swap({ '&&': '||', '||': '&&' }),
  '+ for -': swap({ '+': '-', '-': '+' }),
  'condition reversed': (node, text) =>
    node.operator === '!' ? text(node.start + 1, node.end) : swap({ '===': '!==', '!==': '===' })(node, text),
  'wrong number': (node) => is(node, 'Literal') && typeof node.value === 'number' && String(node.value + 1),
  'line left out': (node) =>
    is(node, 'ExpressionStatement') &&
    is(node.expression, 'AssignmentExpression', 'UpdateExpression', 'CallExpression') &&
    ';',
};
const NAMES = Object.keys(KINDS);

/** Grades `count` slips that fail a test, the kinds in turn, in the reference and in a solution written from the handout. */
export async function plantSlips(id, count, seed) {
  const loaded = loadAssignment(`${PACKAGE_ROOT}/rubrics/${id}/rubric.json`);
  const assignment = { ...loaded, limits: { ...loaded.limits, submissionSeconds: 8 } };
  const { submission } = await readSubmission(
    assignment,
    `${PACKAGE_ROOT}/rubrics/${id}/samples/from-handout`,
  );
  const solutions = [assignment.referenceFiles, submission.files];
  const choices = await Promise.all(solutions.map((files) => slipsIn(files, assignment.provided)));
  const random = seededRandom(seedFrom(`${id} ${seed}`));
  const grader = await openGrader(assignment);
  const rows = [];
  try {
    for (let turn = Math.floor(random() * NAMES.length); rows.length < count; turn++) {
      const side = Math.floor(random() * solutions.length);
      const options = choices[side].filter(({ kind }) => kind === NAMES[turn % NAMES.length]);
      const slip = options[Math.floor(random() * options.length)];
      if (!slip) continue;
      const result = await grader.grade({
        files: new Map(solutions[side]).set(slip.file, slip.source),
        notes: [],
      });
      if (result.status === 'graded' && result.tests.some(({ outcome }) => outcome !== 'passed'))
        rows.push({ id, ...judge(slip, result) });
    }
  } finally {
    await grader.close();
  }
  return rows;
}

async function slipsIn(files, provided) {
  const code = await readCodebase(files, provided);
  return code.files
    .filter((file) => !file.provided)
    .flatMap((file) => {
      const text = (start, end) => file.source.slice(start, end);
      return file.nodes.flatMap((node) =>
        NAMES.flatMap((kind) => {
          const planted =
            (kind === 'no export' || closest(node, ...FUNCTIONS)) && KINDS[kind](node, text, file);
          if (!planted) return [];
          const { name, location } = suspectAt('slip', file, node.declaration ?? node);
          return {
            kind,
            file: file.path,
            name,
            line: location.line,
            source: text(0, node.start) + planted + text(node.end),
          };
        }),
      );
    });
}

export function judge({ source, ...slip }, result) {
  const { suspect } = diagnose(studentView(result)).first ?? {};
  const report = renderReport(result);
  return {
    ...slip,
    suspect,
    isRight: suspect?.location.file === slip.file && suspect.name === slip.name,
    isPublic: result.tests.some(({ hidden, outcome }) => !hidden && outcome !== 'passed'),
    showsCalls: result.tests.some(({ hidden, failure }) => !hidden && failure?.calls),
    words: report.replace(/^\|.*\n/gm, '').match(/\S+/g).length,
    report,
  };
}
