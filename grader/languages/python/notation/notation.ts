// Calls as Python code that does what guest/calls.py did.
import { posix } from 'node:path';
import { types } from 'node:util';
import type { Call, Import, Notation, SourceOptions, Typed } from '../../../model/notation.ts';
import type { Interface } from '../../../model/program.ts';
import { isObject } from '../../../protocol/properties.ts';
import { snakeCase } from '../names.ts';
import { exceptionName } from '../prose.ts';
import { Hints, type Shape, type Signature, shapeAt } from './hints.ts';
import { type Context, dictKey, isPythonName, pythonSource } from './source.ts';
import { pythonTranslator } from './translator.ts';

const KEY_BUDGET = 200;
/** Keywords, and the built-in names that the calls themselves may use. */
const RESERVED = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda nonlocal not or pass raise return try while with yield asyncio bytes float frozenset isinstance iter list next
  object print set str vars`.split(/\s+/),
);

/** `paths` are those of the submission's files. */
export function pythonNotation(given: Interface, paths: string[]): Notation {
  const hints = new Hints(given);
  const context: Context = { hints, exceptionName: (name) => exceptionName(name, given) };
  const source = (value: unknown, options: SourceOptions): string => pythonSource(value, options, context);
  const subscript = (key: unknown, type?: unknown, budget = KEY_BUDGET): string =>
    `[${source(key, { budget, type })}]`;
  const attribute = (name: string): string =>
    isPythonName(name) ? `.${name}` : `.__dict__${subscript(name)}`;

  return {
    language: 'python',
    source,
    exported(key) {
      if (key === 'default') return { code: key, type: ['module'] };
      const name = hints.ownName(key);
      return { code: name, type: hints.global(name) };
    },
    member: (owner, key, type) => member(owner, String(key).slice(0, KEY_BUDGET), type as Shape),
    entry(owner, key, type, budget) {
      const [, keyType, itemType] = hints.choose(type as Shape, ['dict', 'set', 'frozenset']) ?? [];
      const code = subscript(key, keyType ?? ['tuple'], budget);
      return types.isSet(owner) ? { code: `.issuperset(${code})` } : { code, type: itemType };
    },
    call(callee, args) {
      const shape = callee as Shape;
      const signature = hints.signatureOf(shape);
      const returns = shape?.[0] === 'type' ? ['class', shape[1]] : signature?.returns;
      return { prefix: '', args: argumentsFor(signature, args), returns, isPrinted: returns?.[0] !== 'none' };
    },
    // The members that guest/natives.py stands in for.
    idiom(owner, key, [first]) {
      if (key === Symbol.hasInstance) return `isinstance(${first}, ${owner})`;
      if (key === Symbol.iterator) return `iter(${owner})`;
      if (key === 'next' && !hints.isDefined(key)) return `next(${owner}, None)`;
      return key === 'toString' && !hints.isDefined(key) ? `str(${owner})` : undefined;
    },
    answerType: (callback) => hints.choose(callback as Shape, ['callable'])?.[1],
    listType: (item) => ['list', item],
    isVoid: (result, type) => (result ?? null) === null && ((type as Shape)?.[0] ?? 'none') === 'none',
    update(target, now) {
      if (now.startsWith('[')) return `${target}[:] = ${now}`;
      if (/^(?:\{|set\()/.test(now)) return `${target}.clear(); ${target}.update(${now})`;
      return /^(?:frozenset)?\(/.test(now) ? `${target} = ${now}` : `vars(${target}).update(vars(${now}))`;
    },

    variable(wish) {
      const name = wish === 'input' ? 'data' : snakeCase(wish);
      return isPythonName(name) && !RESERVED.has(name) ? name : 'value';
    },
    statement: (code, variable) => (variable === undefined ? code : `${variable} = ${code}`),
    tolerating: (code) => ['try:', `    ${code}`, 'except Exception:', '    pass'],
    comment: (text) => `# ${text}`,
    awaited: (code) => `asyncio.run(${code})`,
    imports: (imports, awaits) => [...(awaits ? ['import asyncio'] : []), ...importLines(imports, paths)],
    print: 'print',
    printsInstances: false,
    replay: {
      name: 'answers_in_turn',
      lines: [
        'def answers_in_turn(*answers):',
        '    left = list(answers)',
        '    return lambda *_: left.pop(0) if left else None',
        '',
      ],
    },

    stops: {
      exited: (code) =>
        `Your code called sys.exit(${code}), which ends the whole program. Use return instead.`,
      neverAnswered:
        'The test waited for your code, which never answered. Look for a wait that never ends, or a function of the test that is never called.',
      brokeLink:
        'Your code broke its link to the tests. Closing files that it did not open, or changing built-in modules, can do that.',
    },
    lacksExport(path, key) {
      const name = hints.pythonName(key);
      const isFunction = hints.signatureOf(['function', name]) !== undefined;
      const kind = isFunction ? 'function' : /^[A-Z].*[a-z]/.test(name) ? 'class' : 'function or variable';
      // The suite may import it by way of a file that only passes it on.
      const file = paths.find((one) => one === hints.intendedHomeOf(name)) ?? path;
      return `${file} has no ${kind} \`${name}\`. Check the spelling, and that its first line is not indented.`;
    },
    translator: pythonTranslator(given, hints),
  };

  function member(owner: unknown, key: string, shape: Shape): Typed {
    if (!isObject(owner) || types.isProxy(owner) || types.isProxy(Object.getPrototypeOf(owner))) {
      const name = hints.ownName(key);
      const type = shape?.[0] === 'module' ? hints.global(name) : hints.attribute(shape, name);
      return { code: attribute(name), type };
    }
    if (Array.isArray(owner) || types.isTypedArray(owner)) {
      if (!/^\d{1,15}$/.test(key)) return { code: attribute(hints.ownName(key)) };
      return { code: `[${key}]`, type: hints.itemAt(hints.forSequence(shape, owner.length), Number(key)) };
    }
    const chosen = hints.forObject(shape, [key]);
    const kind = hints.kindOf(chosen);
    if (kind === 'dict' || kind === 'any')
      return { code: subscript(dictKey(key, chosen), chosen?.[1]), type: chosen?.[2] };
    const fields = hints.fieldsOf(chosen);
    const name = hints.nameAmong(fields, key);
    return { code: kind === 'TypedDict' ? subscript(name) : attribute(name), type: shapeAt(fields, name) };
  }

  function argumentsFor(signature: Signature | undefined, values: unknown[]): Call['args'] {
    const { parameters = [], required = 0, keywords = {} } = signature ?? {};
    const isOpen = !signature || 'rest' in signature;
    const positional = values.slice(0, isOpen ? undefined : parameters.length);
    while (positional.length > required && positional.at(-1) === undefined) positional.pop();
    while (positional.length < required) positional.push(undefined);
    const args = positional.map((value, at) => ({
      label: '',
      value,
      type: at < parameters.length ? parameters[at] : signature?.rest,
    }));
    // An object of options fills the keyword-only parameters.
    const options = isOpen || Object.keys(keywords).length === 0 ? undefined : values[parameters.length];
    const hasOptions = isObject(options) && !types.isProxy(options) && !Array.isArray(options);
    for (const [key, value] of hasOptions ? Object.entries(options) : []) {
      const name = hints.nameAmong(keywords, key);
      if (value !== undefined) args.push({ label: `${name}=`, value, type: shapeAt(keywords, name) });
    }
    return args;
  }
}

function importLines(imports: Import[], paths: string[]): string[] {
  const lines = [...new Set(imports.map(({ module }) => module))].flatMap((path) => {
    const own = imports.filter(({ module }) => module === path);
    const module = moduleName(path, paths);
    const names = new Set(own.flatMap(({ name }) => (name === 'default' ? [] : name)));
    return [
      ...own.flatMap(({ name, variable }) => (name === 'default' ? `import ${module} as ${variable}` : [])),
      ...(names.size > 0 ? [`from ${module} import ${[...names].join(', ')}`] : []),
    ];
  });
  return lines.length > 0 ? [...lines, ''] : [];
}

/** As a file beside this one would import it, or one beside the package that it is in. */
function moduleName(path: string, paths: string[]): string {
  let root = posix.dirname(path);
  while (root !== '.' && paths.includes(`${root}/__init__.py`)) root = posix.dirname(root);
  const inside = root === '.' ? path : path.slice(root.length + 1);
  return inside.replace(/(?:\/__init__)?\.py$/, '').replaceAll('/', '.');
}
