// The suites' own notation, in which work in JavaScript or TypeScript is written too.
import { types } from 'node:util';
import type { Import, Notation } from '../../model/notation.ts';
import { isIdentifier, memberSource, toSource } from './source.ts';

const RESERVED = /^(default|class|function|new|delete|return|this|void|in|of|do|if|for|try|case|with|super)$/;

export const SUITE_NOTATION: Notation = {
  source: toSource,
  exported: (name) => ({ code: name }),
  member: (_, key) => ({ code: memberSource(key) }),
  entry: (owner, key, _, budget) => ({
    code: `.${types.isSet(owner) ? 'has' : 'get'}(${toSource(key, { budget })})`,
  }),
  call: (_, args, isConstruction) => ({
    prefix: isConstruction ? 'new ' : '',
    args: args.map((value) => ({ label: '', value })),
    // The report adds the print, as it does for results that older releases stored.
    isPrinted: false,
  }),
  answerType: () => undefined,
  listType: () => undefined,
  isVoid: (result) => result === undefined,
  update: (target, now, object) =>
    Array.isArray(object) ? `${target}.splice(0, Infinity, ...${now})` : `Object.assign(${target}, ${now})`,

  variable: (wish) => (isIdentifier(wish) && !RESERVED.test(wish) ? wish : 'value'),
  statement: (code, variable) => (variable === undefined ? `${code};` : `const ${variable} = ${code};`),
  comment: (text) => `// ${text}`,
  awaited: (code) => `await ${code}`,
  imports: importLines,
  print: 'console.log',
  printsInstances: true,
  replay: {
    name: 'answersInTurn',
    lines: ['const answersInTurn = (...answers) => () => answers.shift() ?? null;'],
  },

  stops: {
    exited: (code) =>
      `Your code called process.exit(${code}), which ends the whole program. Use return instead.`,
    neverAnswered:
      'The test waited for your code, which never answered. Look for a promise that never settles, or a callback that is never called.',
    brokeLink:
      'Your code broke its link to the tests. Changing built-in objects, such as Array.prototype, can do that.',
  },
  lacksExport(path, name) {
    const what = name === 'default' ? 'has no default export' : `does not export ${name}`;
    return `${path} ${what}. Check the spelling, and that the word export is there.`;
  },
};

function importLines(imports: Import[]): string[] {
  return [...new Set(imports.map(({ module }) => module))].flatMap((module) => {
    const own = imports.filter((one) => one.module === module);
    if (!own.every(({ isCommonJs }) => isCommonJs)) {
      const list = own.map(({ name, variable }) => (name === 'default' ? `default as ${variable}` : name));
      return `import { ${list.join(', ')} } from './${module.replace(/\.[jt]s$/, '')}';`;
    }
    const whole = own.filter(({ name }) => name === 'default').map(({ variable }) => variable);
    const parts = own.flatMap(({ name }) => (name === 'default' ? [] : name));
    return [...whole, ...(parts.length > 0 ? [`{ ${parts.join(', ')} }`] : [])].map(
      (target) => `const ${target} = require('./${module}');`,
    );
  });
}
