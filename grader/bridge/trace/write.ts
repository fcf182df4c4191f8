import type { Notation } from '../../model/notation.ts';
import { MARK, mark, NO_ANSWER, type Step, type Subject } from './model.ts';

/** Up to this many calls are all shown. Of more, only those that bear on the last one. */
const FEW_STEPS = 12;
const MAX_LINES = 60;

type Subjects = ReadonlyMap<number, Subject>;

/** Turns recorded steps into a short program: imports, then the calls. */
export function writeSteps(steps: Step[], subjects: Subjects, notation: Notation): string[] {
  const chosen = [...steps, ...showEffect(steps.at(-1), subjects, notation)];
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
  const nothing = notation.source(undefined, { budget: 0 });
  let needsReplay = false;

  for (const subject of exported)
    names.set(subject, subject.name === 'default' ? freshName('yours') : subject.name);
  for (const step of shown) {
    const { result } = step;
    const code = isAwaited(step) ? notation.awaited(fillIn(step.code)) : fillIn(step.code);
    const isLast = step === steps.at(-1);
    if (step.code === '') lines.push(notation.comment('… many more calls …'));
    else if (result && uses.has(result)) declare(result, nounFrom(step.hint), code);
    else if (step.isUnfinished && !isLast && notation.tolerating) lines.push(...notation.tolerating(code));
    else lines.push(notation.statement(isLast && step.isPrinted ? `${notation.print}(${code})` : code));
  }
  const imports = exported.map((subject) => ({ ...subject, variable: names.get(subject) as string }));
  return [
    ...notation.imports(imports, shown.some(isAwaited)),
    ...(needsReplay ? notation.replay.lines : []),
    ...lines,
  ];

  function fillIn(code: string): string {
    return code.replace(MARK, (_, id: string) => nameOf(subjects.get(Number(id)) as Subject));
  }

  function nameOf(subject: Subject): string {
    const known = names.get(subject);
    if (known !== undefined) return known;
    if (subject.kind !== 'literal' && subject.kind !== 'callback') return notation.variable('earlierValue');
    // An answer may mention the callback itself.
    names.set(subject, nothing);
    const code = subject.kind === 'literal' ? fillIn(subject.code) : callbackCode(subject.answers);
    if (uses.get(subject) === 1) return code;
    return declare(subject, subject.kind === 'literal' ? 'input' : subject.hint || 'callback', code);
  }

  function callbackCode(answers: string[]): string {
    // A callback that answers nothing is there to be told things, so the pasted one shows them.
    if (answers.every((answer) => answer === NO_ANSWER)) return notation.print;
    needsReplay = true;
    return `${notation.replay.name}(${answers.map((answer) => fillIn(answer) || nothing).join(', ')})`;
  }

  function declare(subject: Subject, hint: string, code: string): string {
    const name = freshName(hint);
    names.set(subject, name);
    lines.push(notation.statement(code, name));
    return name;
  }

  function freshName(hint: string): string {
    const base = notation.variable(hint);
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base}${count}`;
    taken.add(name);
    return name;
  }
}

function isAwaited({ result }: Step): boolean {
  return result?.kind === 'result' && result.isPromise;
}

/** After a last call that gives back nothing, prints the data that it may have changed. */
function showEffect(last: Step | undefined, subjects: Subjects, notation: Notation): Step[] {
  const data = (last?.isVoid ? subjectsIn(last.code, subjects) : []).find(
    (one) =>
      one.kind === 'literal' || (one.kind === 'result' && (notation.printsInstances || !one.isInstance)),
  );
  return data ? [{ code: `${notation.print}(${mark(data)})`, hint: '' }] : [];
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
