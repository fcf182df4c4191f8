import { type Lexicon, words } from '../lexicon.ts';

/** JavaScript and TypeScript, with JSX. */
export const javascript: Lexicon = {
  extensions: ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts'],
  quotings: [
    { kind: 'comment', open: /\/\//, close: /$/ },
    { kind: 'comment', open: /\/\*/, close: /\*\//, multiline: true },
    { kind: 'text', open: /"/, close: /"/ },
    { kind: 'text', open: /'/, close: /'/ },
    { kind: 'text', open: /`/, close: /`/, multiline: true, holes: /\$\{([^{}]*)\}/g },
  ],
  keywords:
    words(`as async await break case catch class const continue default delete do else enum extends false
    finally for function if implements in instanceof interface let new null of return super switch this throw true try
    typeof undefined var void while yield`),
  modifiers: words('export private protected public readonly static'),
  synonyms: new Map([
    ['const', 'let'],
    ['var', 'let'],
    ['===', '=='],
    ['!==', '!='],
    ['while', 'for'],
  ]),
  imports: words('import'),
  declarers: words('const let var function'),
  variables: 'keyword',
  blocks: 'braces',
  endsAtLine: true,
  entryPoints: /^(constructor|render|toString|toJSON|component[A-Z]\w+)$/,
};
