// Makes up programs. They draw on the same few names and idioms, as a class's solutions do.
import type { Work } from '../../../grader/model/similarity.ts';
import { seededRandom } from '../../../grader/protocol/random.ts';

export const EXTENSIONS = ['ts', 'js', 'py', 'java'] as const;
export type Extension = (typeof EXTENSIONS)[number];

const NAMES = 'row col total count index size left right score best step limit depth cell'.split(' ');
const VERBS = 'find check move count place trace build merge'.split(' ');

/** A chain of functions of about 15 lines, each of which calls the one before. */
export function makeProgram(seed: number, extension: Extension, functions = 6): string {
  const random = seededRandom(seed);
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const [isPython, isJava] = [extension === 'py', extension === 'java'];
  const end = isPython ? '' : ';';
  const block = (head: string, body: string[]) => [
    head + (isPython ? ':' : ' {'),
    ...body.map((line) => `    ${line}`),
    ...(isPython ? [] : ['}']),
  ];
  const define = (name: string, parameters: string[], body: string[]) => {
    const typed = parameters.map((one) => ({ java: `int ${one}`, ts: `${one}: number` })[extension] ?? one);
    return block(
      `${isPython ? 'def' : isJava ? 'static int' : 'function'} ${name}(${typed.join(', ')})`,
      body,
    );
  };

  const lines: string[] = [];
  let previous = 'abs';
  for (let at = 0; at < functions; at++) {
    const first = Math.floor(random() * (NAMES.length - 2));
    const [a, b, local] = NAMES.slice(first, first + 3);
    const name = () => pick([a, b, local]);
    const value = (depth = 0): string =>
      depth > 1 || random() < 0.3
        ? pick([name(), name(), `${Math.floor(random() * 10)}`, `grid[${name()}]`])
        : pick([
            () => `${value(depth + 1)} ${pick([...'+-*%'])} ${value(depth + 1)}`,
            () => `${pick(['min', 'max'])}(${value(depth + 1)}, ${value(depth + 1)})`,
          ])();
    const statement = (depth: number): string[] => {
      if (depth > 1 || random() < 0.6) return [`${name()} ${pick(['=', '+=', '-='])} ${value()}${end}`];
      const test = `${value(1)} ${pick(['<', '>', '==', '!=', '<='])} ${value(1)}`;
      const body = [...statement(depth + 1), ...statement(depth + 1)];
      return block(`${pick(['if', 'if', 'while'])} ${isPython ? test : `(${test})`}`, body);
    };
    const body = [
      `${isPython ? '' : isJava ? 'int ' : 'let '}${local} = ${previous}(${a}, ${b})${end}`,
      ...[0, 1, 2, 3].flatMap(() => statement(0)),
      `return ${local} + ${value()}${end}`,
    ];
    previous = `${pick(VERBS)}_${pick(NAMES)}${at}`;
    lines.push(...define(previous, [a, b], body), '');
  }
  lines.push(...define('main', [], [`return ${previous}(1, 2)${end}`]));
  return `${(isJava ? block('class Main', lines) : lines).join('\n')}\n`;
}

export function workOf(id: string, files: Record<string, string> | Work['files'], authors = [id]): Work {
  return { id, authors, files: files instanceof Map ? files : new Map(Object.entries(files)) };
}

/** Independent works, `s0` and on. */
export function makeClass(size: number, extension: Extension, functions?: number): Work[] {
  return Array.from({ length: size }, (_, at) =>
    workOf(`s${at}`, { [`main.${extension}`]: makeProgram(at * 7919 + 1, extension, functions) }),
  );
}
