import { MARK, mark, type Step, type Subject } from './model.ts';
import { isIdentifier } from './source.ts';

/** Up to this many calls are all shown. Of more, only those that bear on the last one. */
const FEW_STEPS = 12;
const MAX_LINES = 60;
const REPLAY = 'const answersInTurn = (...answers) => () => answers.shift() ?? null;';
const RESERVED = /^(default|class|function|new|delete|return|this|void|in|of|do|if|for|try|case|with|super)$/;

type Subjects = ReadonlyMap<number, Subject>;

/** Turns recorded steps into a short program: imports, then the calls. */
export function writeSteps(steps: Step[], subjects: Subjects): string[] {
  const chosen = [...steps, ...showEffect(steps.at(-1), subjects)];
  const shown =
    chosen.length > MAX_LINES
      ? [...chosen.slice(0, 10), { code: '', hint: '' }, ...chosen.slice(-40)]
      : chosen;
  const uses = new Map<Subject, number>();
  for (const step of shown) {
    for (const subject of subjectsIn(step.code, subjects)) uses.set(subject, (uses.get(subject) ?? 0) + 1);
  }
  const exported = [...uses.keys()].filter((subject) => subject.kind === 'export');
  const taken = new Set(exported.map(({ name }) => name));
  const names = new Map<Subject, string>();
  const lines: string[] = [];
  let needsReplay = false;

  for (const subject of exported)
    names.set(subject, subject.name === 'default' ? freshName('yours') : subject.name);
  for (const step of shown) {
    const { result } = step;
    const code = (result?.kind === 'result' && result.isPromise ? 'await ' : '') + fillIn(step.code);
    if (step.code === '') lines.push('// … many more calls …');
    else if (result && uses.has(result)) declare(result, nounFrom(step.hint), code);
    else lines.push(`${code};`);
  }
  return [...importLines(), ...(needsReplay ? [REPLAY] : []), ...lines];

  function fillIn(code: string): string {
    return code.replace(MARK, (_, id: string) => nameOf(subjects.get(Number(id)) as Subject));
  }

  function nameOf(subject: Subject): string {
    const known = names.get(subject);
    if (known !== undefined) return known;
    if (subject.kind !== 'literal' && subject.kind !== 'callback') return 'earlierValue';
    // An answer may mention the callback itself.
    names.set(subject, 'undefined');
    const code = subject.kind === 'literal' ? fillIn(subject.code) : callbackCode(subject.answers);
    if (uses.get(subject) === 1) return code;
    return declare(subject, subject.kind === 'literal' ? 'input' : subject.hint || 'callback', code);
  }

  function callbackCode(answers: string[]): string {
    // A callback that answers nothing is there to be told things, so the pasted one shows them.
    if (answers.every((answer) => answer === 'undefined')) return 'console.log';
    needsReplay = true;
    return `answersInTurn(${answers.map(fillIn).join(', ')})`;
  }

  function declare(subject: Subject, hint: string, code: string): string {
    const name = freshName(hint);
    names.set(subject, name);
    lines.push(`const ${name} = ${code};`);
    return name;
  }

  function freshName(hint: string): string {
    const base = isIdentifier(hint) && !RESERVED.test(hint) ? hint : 'value';
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base}${count}`;
    taken.add(name);
    return name;
  }

  function importLines(): string[] {
    return [...new Set(exported.map(({ module }) => module))].flatMap((module) => {
      const own = exported.filter((subject) => subject.module === module);
      if (!own.every(({ isCommonJs }) => isCommonJs)) {
        const list = own.map((one) => (one.name === 'default' ? `default as ${names.get(one)}` : one.name));
        return `import { ${list.join(', ')} } from './${module.replace(/\.[jt]s$/, '')}';`;
      }
      const whole = own.filter(({ name }) => name === 'default').map((one) => names.get(one));
      const parts = own.flatMap(({ name }) => (name === 'default' ? [] : name));
      return [...whole, ...(parts.length > 0 ? [`{ ${parts.join(', ')} }`] : [])].map(
        (target) => `const ${target} = require('./${module}');`,
      );
    });
  }
}

/** After a last call that gives back nothing, prints the data that it may have changed. */
function showEffect(last: Step | undefined, subjects: Subjects): Step[] {
  const data = (last?.isVoid ? subjectsIn(last.code, subjects) : []).find(
    ({ kind }) => kind === 'result' || kind === 'literal',
  );
  return data ? [{ code: `console.log(${mark(data)})`, hint: '' }] : [];
}

/** Works back from the end, keeping each earlier step that made or touched something a kept step uses. */
export function chooseSteps(setup: Step[], steps: Step[], subjects: Subjects): Step[] {
  const needed = new Set<Subject>();
  const all = [...setup, ...steps];
  const firstShown = steps.length <= FEW_STEPS ? setup.length : all.length - 1;
  const chosen: Step[] = [];
  for (let index = all.length - 1; index >= 0; index--) {
    const step = all[index] as Step;
    const used = subjectsIn(step.code, subjects).filter((subject) => subject.kind !== 'export');
    const matters = (step.result && needed.has(step.result)) || used.some((subject) => needed.has(subject));
    if (index < firstShown && !matters && step.code !== '') continue;
    for (const subject of used) needed.add(subject);
    chosen.push(step);
  }
  return chosen.reverse();
}

function subjectsIn(code: string, subjects: Subjects, seen = new Set<Subject>()): Subject[] {
  return [...code.matchAll(MARK)].flatMap(([, id]) => {
    const subject = subjects.get(Number(id));
    if (!subject) return [];
    if (seen.has(subject)) return [subject];
    seen.add(subject);
    const inner =
      subject.kind === 'literal' ? subject.code : subject.kind === 'callback' ? subject.answers.join() : '';
    return [subject, ...subjectsIn(inner, subjects, seen)];
  });
}

/** `createGame` and `BlackBoxGame` both make a `game`. */
function nounFrom(hint: string): string {
  const lastWord = /[A-Z][a-z]+$/.exec(hint)?.[0];
  return lastWord?.toLowerCase() ?? 'result';
}
