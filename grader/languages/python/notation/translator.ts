// What Vitest, Chai, `node:assert` and V8 say about a failure, in Python's terms.
import type { Claim, Reading, Translator } from '../../../model/notation.ts';
import type { Interface } from '../../../model/program.ts';
import { applied, exceptionName, type Rule, translateProse } from '../prose.ts';
import type { Hints } from './hints.ts';
import { BUILTIN_TYPES, className } from './source.ts';
import { tracebackOf } from './traceback.ts';

const OVERFLOW = 'Maximum call stack size exceeded';
const TOO_DEEP = 'RecursionError: maximum recursion depth exceeded';
const UNUSABLE = 'The test could not use what your code gave it.';
const FORGOT_RETURN = 'A function that ends without `return` gives None.';
const STRING = /('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|(?<= )\/(?:[^/\\\n ]|\\.)(?:[^/\\\n]|\\.)*\/[a-z]*)/;
const TYPE_WORDS: Record<string, string> = {
  string: 'a str',
  number: 'a number',
  bigint: 'an int',
  boolean: 'a bool',
  function: 'a function',
  array: 'a list',
  object: 'a list, a dict or another object',
  undefined: 'None',
};

/** Applied to a whole message, in order. */
const PHRASES: Rule[] = [
  [/\n\nIf it should pass with deep equality.*/s, ''],
  [/ to be (.*) \/\/ Object\.is equality/s, ' to equal $1'],
  [/ (?:deeply|strictly|deep) (equal|include)\b/g, ' $1'],
  [
    /^expected (?:#\{this\}|\[Function[^\]]*\]|function) (to not|not to|to) throw/,
    'expected the call $1 throw',
  ],
  [/ throw (?:an )?error\b/, ' raise an exception'],
  [/ to (not )?throw /, ' to $1raise '],
  [/ was thrown\b/, ' was raised'],
  [/^expected (?:a thrown )?error to be instance of /, 'expected the exception to be an instance of '],
  [/^expected a thrown error to be /, 'expected the exception to be '],
  [
    /^promise resolved "(.*)" instead of rejecting/s,
    'expected the call to raise an exception, but it gave $1',
  ],
  [/^promise rejected "(.*)" instead of resolving/s, 'expected the call to give a result, but it raised $1'],
  [/^Missing expected (?:exception|rejection)\b/, 'expected the call to raise an exception'],
  [/^expected "log"/, 'expected `print`'],
  [/^expected "prompt"/, 'expected `input`'],
  [/^expected "(?:vi\.fn\(\)|jest\.fn\(\)|spy)"/, 'expected the function that the test passed in'],
  [/^expected (.*?)"([\w$]+)"( to (?:not )?(?:be|have been) )/, 'expected $1$2$3'],
  [/ (?:vi\.fn\(\)|jest\.fn\(\)|spy|log) call\b/g, ' call'],
  [/Target cannot be null or undefined\.$/, 'expected a value with a length, but got None'],
  [/ to be defined$/, ' not to be None'],
  [/ to be truthy$/, ' to count as True'],
  [/ to be falsy$/, ' to count as False'],
  [/ to (not )?have (?:a )?(?:deep |nested |own )*property /, ' to $1have the key or attribute '],
  [
    /^Property failed by returning false$/,
    'The result of these calls does not have the property that the test checks.',
  ],
];

/** Applied to values as JavaScript's libraries print them, outside their strings. */
const VALUES: Rule[] = [
  [/\[Function:? ?([\w$]*)\]/g, '<function $1>'],
  [/<function (?:anonymous)?>/g, '<function>'],
  [/\[ Array\((\d+)\) \]/g, '[… $1 items]'],
  [/\{ Object \([^)]*\) \}/g, '{…}'],
  [/\b(?:Array|Object) (?=[[{])|\b(?:Set|Map)(?:\(\d+\))? ?(?=\{)/g, ''],
  [/(?<=[{,]\s+)([A-Za-z_]\w*):/g, "'$1':"],
  [/ => /g, ': '],
  [/(?<=[[{]) | (?=[\]}])(?<!^ +)/gm, ''],
  [/\b(\d+)n\b/g, '$1'],
  [/(?<![\w.])[+-]0(?![\w.])/g, '0'],
  [/\b(?:null|undefined)\b/g, 'None'],
  [/\btrue\b/g, 'True'],
  [/\bfalse\b/g, 'False'],
  [/\bNaN\b/g, 'nan'],
  [/\bInfinity\b/g, 'inf'],
  [/ !== /g, ' != '],
  [/ === /g, ' == '],
  [/\ban array\b/g, 'a list'],
  [/\barray\b/g, 'list'],
];

export function pythonTranslator(given: Interface, hints: Hints): Translator {
  const prose = (text: string): string => translateProse(text, given);
  return { thrown, lacking, misuse, claim, formatted, message };

  function thrown(error: object): ReturnType<Translator['thrown']> {
    const { typeName, message: text, stack } = error as Record<string, unknown>;
    const words = typeof text === 'string' ? text : '';
    const frames = typeof stack === 'string' ? tracebackOf(stack) : [];
    const traceback = frames.length > 0 && { traceback: frames };
    // Calls that go to and fro between the two sides overflow in the suite's.
    if (words === OVERFLOW) return { message: TOO_DEEP, errorName: 'RecursionError', ...traceback };
    // The suite's own, which has passed through the work from a callback.
    if (typeof typeName !== 'string') return { message: message(words), errorName: null };
    const errorName = typeName.slice(0, 100);
    return { message: words === '' ? errorName : `${errorName}: ${words}`, errorName, ...traceback };
  }

  function lacking({ owner, key, value }: Reading, text: string): ReturnType<Translator['lacking']> {
    const isCalled = text.includes(`${key} is not a function`);
    if (!isCalled && (value !== undefined || !/\bundefined\b/.test(text))) return undefined;
    const isClass = typeof owner === 'function';
    const type = isClass ? String(owner.name).slice(0, 100) : className(owner);
    // One of Python's own, such as a generator where a list belongs.
    if (/^[a-z_]+$/.test(type)) return undefined;
    const name = hints.pythonName(key);
    if (value !== undefined) {
      const advice = `An attribute with the same name, as in \`self.${name} = …\`, hides a method, and so does \`@property\`.`;
      return {
        message: `In ${type}, \`${name}\` is a value, where the test needs a method. ${advice}`,
        errorName: null,
        lacks: name,
      };
    }
    const advice = isCalled
      ? `The class ${type} has no method \`${name}\`. Check the spelling, and that its \`def\` is indented inside the class or one that it inherits from.`
      : `This ${type} has no attribute \`${name}\`. Check the spelling, and that \`__init__\` sets \`self.${name}\`.`;
    return { message: advice, errorName: null, lacks: name };
  }

  function misuse(text: string): string {
    if (text === OVERFLOW) return TOO_DEEP;
    const nothing =
      /^Cannot (?:read|set|destructure|convert).*\b(null|undefined)\b|^(?:object )?(null|undefined) is not/.exec(
        text,
      );
    if ((nothing?.[1] ?? nothing?.[2]) === 'null')
      return `${UNUSABLE} It got None where it needs a value. ${FORGOT_RETURN}`;
    if (nothing) return `${UNUSABLE} A key, an attribute or an item that it needs is missing.`;
    if (/ is not iterable/.test(text))
      return `${UNUSABLE} It needs a list or a tuple, and got something else.`;
    const [, key = '', need] = /([\w$]*)\)? is not a (function|constructor)/.exec(text) ?? [];
    if (need === 'constructor') return `${UNUSABLE} \`${hints.pythonName(key)}\` has to be a class.`;
    if (need) {
      const wanted = [
        ...(key in String.prototype ? ['a str'] : []),
        ...(key in Array.prototype ? ['a list'] : []),
        ...(key in Number.prototype ? ['a number'] : []),
        ...(key in Map.prototype || key in Set.prototype ? ['a dict or a set'] : []),
      ];
      return wanted.length > 0
        ? `${UNUSABLE} It needs ${wanted.join(' or ')}, and got something else.`
        : `${UNUSABLE} It needs to call \`${hints.pythonName(key)}\`, which is missing or cannot be called.`;
    }
    const [, wanted, got = ''] =
      /must be (number|bigint|string|an array)\b.*received "(\w+)"/s.exec(text) ?? [];
    if (!wanted) return `${UNUSABLE} Check the type of what it returns.`;
    const found = got === 'object' || got === 'undefined' ? 'None or another kind of value' : TYPE_WORDS[got];
    return `${UNUSABLE} It needs ${TYPE_WORDS[wanted] ?? 'a list'}, and got ${found ?? 'something else'}.`;
  }

  function claim({ preface, template, values }: Claim, write: (value: unknown) => string): string {
    const isIdentity =
      template.includes('Object.is') &&
      Object(values.exp) === values.exp &&
      Object(values.this) === values.this;
    const typed = template.replace(
      / type of #\{exp\}/,
      () => ` ${TYPE_WORDS[String(values.exp)] ?? 'of another type'}`,
    );
    const words = library(
      isIdentity ? typed.replace(/ be (#\{exp\}).*/s, ' be the very same object as $1') : typed,
    );
    const text = words.replace(/#\{(this|act|exp)\}/g, (_, slot: keyof Claim['values']) => {
      const value = values[slot];
      // Chai has already written an error that the work raised, under JavaScript's name for it.
      const isError = slot === 'act' && typeof value === 'string' && words.endsWith('#{act} was raised');
      return write(isError ? value.replace(/^\w*Error/, (name) => exceptionName(name, given)) : value);
    });
    return preface ? `${prose(preface)}: ${text}` : text;
  }

  function message(text: string): string {
    const start = text.search(
      /(?<=^|: )(?:expected |Expected values |promise re|Missing expected|Property failed|Target cannot)/,
    );
    return start < 0 ? prose(text) : prose(text.slice(0, start)) + library(text.slice(start));
  }

  function library(text: string): string {
    const typed = text.replace(
      /(?<= be )an? (string|boolean|bigint|array)$/,
      (all, type) => TYPE_WORDS[type] ?? all,
    );
    return formatted(applied(PHRASES, typed));
  }

  function formatted(text: string): string {
    return text
      .split(STRING)
      .map((part, index) => (index % 2 === 1 ? part : names(applied(VALUES, part))))
      .join('');
  }

  function names(text: string): string {
    return text
      .replace(/(?<=instance of )\w+/g, (name) => BUILTIN_TYPES.get(name) ?? name)
      .replace(/\b(?:[A-Z]\w*)?Error\b/g, (name) => exceptionName(name, given))
      .replace(/\b[a-z]+[A-Z]\w*/g, (name) => hints.pythonName(name));
  }
}
