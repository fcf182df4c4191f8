import { type Lexicon, words } from '../lexicon.ts';

const holes = /\{([^{}]*)\}/g;

export const python: Lexicon = {
  extensions: ['py'],
  quotings: [
    { kind: 'comment', open: /#/, close: /$/ },
    // Nearly every one is a docstring.
    { kind: 'comment', open: /[rR]?"""/, close: /"""/, multiline: true },
    { kind: 'comment', open: /[rR]?'''/, close: /'''/, multiline: true },
    { kind: 'text', open: /[fF]"""/, close: /"""/, multiline: true, holes },
    { kind: 'text', open: /[fF]'''/, close: /'''/, multiline: true, holes },
    { kind: 'text', open: /[fF]"/, close: /"/, holes },
    { kind: 'text', open: /[fF]'/, close: /'/, holes },
    { kind: 'text', open: /[rRbB]?"/, close: /"/ },
    { kind: 'text', open: /[rRbB]?'/, close: /'/ },
  ],
  keywords:
    words(`False None True and as assert async await break class continue def del elif else except finally for
    from global if in is lambda nonlocal not or raise return try while with yield`),
  modifiers: words('pass'),
  synonyms: new Map([
    ['elif', 'if'],
    ['while', 'for'],
  ]),
  imports: words('import from'),
  declarers: words('def'),
  variables: 'assignment',
  blocks: 'indentation',
  endsAtLine: true,
  entryPoints: /^(main|__\w+__)$/,
};
