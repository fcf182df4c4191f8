import { type Lexicon, words } from '../lexicon.ts';

const TYPES = 'boolean byte char double float int long short void var';

export const java: Lexicon = {
  extensions: ['java'],
  quotings: [
    { kind: 'comment', open: /\/\//, close: /$/ },
    { kind: 'comment', open: /\/\*/, close: /\*\//, multiline: true },
    { kind: 'text', open: /"""/, close: /"""/, multiline: true },
    { kind: 'text', open: /"/, close: /"/ },
    { kind: 'text', open: /'/, close: /'/ },
  ],
  keywords:
    words(`${TYPES} assert break case catch class continue default do else enum extends false finally for if
    implements instanceof interface new null return super switch this throw throws true try while`),
  modifiers: words('final private protected public static'),
  synonyms: new Map([['while', 'for']]),
  imports: words('import package'),
  declarers: words(TYPES),
  variables: 'type',
  blocks: 'braces',
  endsAtLine: false,
  entryPoints: /^(main|run|toString|equals|hashCode|compareTo|compare|iterator)$/,
};
