// A rubric's constructs and names, in Python's words. tools/structure/ has the other half of each construct.
import type { Translation } from '../../../model/rubric.ts';
import type { StructureRule } from '../../../model/structure.ts';
import { patternsOf, type RuleKind, takesNoName, type Wording } from '../../structure/rules.ts';
import { snakeCase } from '../names.ts';

interface Construct extends Wording {
  takesName?: true;
}

const plain = (words: string): Construct => ({ words });
const named = (words: string, namedWords?: Wording['namedWords']): Construct => ({
  words,
  namedWords,
  takesName: true,
});
const listUse = (words: string): Construct => named(words, (names) => `${words}, using ${names}`);

/** A construct that is not here, such as `do-while`, is never found. */
export const VOCABULARY: ReadonlyMap<string, Construct> = new Map(
  Object.entries({
    loop: plain('a loop'),
    for: plain('a `for` loop'),
    'counting-for': plain('a `for` loop over a `range`'),
    'for-of': plain('a `for` loop over the items of a collection'),
    while: plain('a `while` loop'),
    comprehension: plain('a comprehension'),
    break: plain('a `break` statement'),
    continue: plain('a `continue` statement'),
    if: plain('an `if` statement'),
    else: plain('an `else` or `elif` branch'),
    switch: plain('a `match` statement'),
    ternary: plain('an `... if ... else ...` expression'),
    and: plain('`and`'),
    or: plain('`or`'),
    try: plain('a `try` statement'),
    throw: plain('a `raise` statement'),
    await: plain('an `await`'),
    yield: plain('a `yield`'),
    with: plain('a `with` statement'),

    function: named('a function'),
    'arrow-function': named('a `lambda`'),
    'doc-comment': named('a function with a docstring', (names) => `a docstring in ${names}`),
    'undocumented-function': named('a function with no docstring', (names) => `${names} with no docstring`),
    recursion: named('recursion', (names) => `a recursive call to ${names}`),
    call: named('a function call', (names) => `a call to ${names}`),
    new: named('an object made from a class', (names) => `an object made from ${names}`),
    name: named('a variable or attribute', (names) => `a use of ${names}`),
    import: named('an import', (names) => `an import of ${names}`),
    global: named('a `global` statement', (names) => `a \`global\` statement for ${names}`),

    class: named('a class'),
    extends: named('a class that inherits from another', (names) => `a class that inherits from ${names}`),
    enum: named('an `Enum`'),
    method: named('a method'),
    getter: named('a `@property`'),
    setter: named("a property's setter"),
    override: named('an overriding method'),
    'override-with-super': named("an overriding method that calls its parent's with `super()`"),
    'override-without-super': named("an overriding method that replaces its parent's"),
    'private-field': named('a private attribute (`_name` or `__name`)'),
    'public-field': named('a public attribute that can be changed'),

    array: plain('a list'),
    'array-read': listUse('a look into a list'),
    'array-update': listUse('a change to a list'),
    'nested-array': listUse('a list of lists'),
    object: plain('a dict'),
    dict: plain('a dict'),
    set: plain('a set'),
    tuple: plain('a tuple'),
    regex: plain('a regular expression'),
    template: plain('an f-string with a value in it'),
    value: named('a value written in the code', (names) => `the value ${names}`),
    spread: plain('a `*` or `**` that unpacks a collection'),
    destructuring: plain('an assignment that unpacks, such as `x, y = point`'),
    operator: named('an operator', (names) => `the operator ${names}`),
    assignment: named('a change to a variable or attribute', (names) => `a change to ${names}`),
  }),
);

/** What Python has in place of the built-ins that rubrics for JavaScript commonly name. */
const BUILT_INS: Record<string, string[]> = {
  constructor: ['__init__'],
  super: ['super.__init__'],
  toString: ['__str__', '__repr__'],
  push: ['append', 'extend'],
  unshift: ['insert', 'appendleft'],
  shift: ['pop', 'popleft'],
  splice: ['pop', 'insert', 'remove'],
  sort: ['sort', 'sorted'],
  toSorted: ['sorted'],
  reverse: ['reverse', 'reversed'],
  toReversed: ['reversed'],
  indexOf: ['index', 'find'],
  some: ['any'],
  every: ['all'],
  length: ['len'],
  toUpperCase: ['upper'],
  toLowerCase: ['lower'],
  trim: ['strip'],
  prompt: ['input'],
  'console.log': ['print'],
  'Math.random': ['random.random', 'random.randint', 'random.randrange', 'random.choice'],
  Map: ['dict'],
  Set: ['set'],
  Error: ['Exception'],
};
const LIST_USES = {
  ...BUILT_INS,
  at: ['[]'],
  slice: ['[]'],
  includes: ['in'],
  'for-of': ['for'],
  '...': ['*'],
  concat: ['+'],
  destructuring: ['unpacking'],
};
/** By construct, for those whose names are not only the program's own. */
const EQUIVALENTS: Record<string, Record<string, string[]>> = {
  operator: {
    '===': ['=='],
    '!==': ['!='],
    '&&': ['and'],
    '||': ['or'],
    '!': ['not'],
    '++': ['+='],
    '--': ['-='],
  },
  value: { true: ['True'], false: ['False'] },
  'array-read': LIST_USES,
  'array-update': LIST_USES,
  'nested-array': LIST_USES,
};

export interface Alternative {
  word: string;
  construct: Construct;
  /** As a report gives them. */
  names: string[];
  /** All that count. Null for any name. */
  spellings: string[] | null;
}

/** The patterns of a rule that mean something in Python. */
export function alternativesOf(rule: StructureRule, kind: RuleKind, translation: Translation): Alternative[] {
  return patternsOf(rule).flatMap(({ construct: word, name }): Alternative[] => {
    const construct = VOCABULARY.get(word);
    if (!construct) return [];
    if (name === undefined) return [{ word, construct, names: [], spellings: null }];
    if (!construct.takesName) throw takesNoName(word);
    // A rubric for JavaScript bans `==` in favour of `===`, and Python has nothing else to compare with.
    const isLoose = (one: string): boolean =>
      word === 'operator' && kind === 'banned' && translation.camelCase && /^[=!]=$/.test(one);
    const spelt = [name]
      .flat()
      .filter((one) => !isLoose(one))
      .map((one) => namesFor(word, one, translation));
    const names = [...new Set(spelt.flatMap(([likeliest]) => likeliest ?? []))];
    return spelt.length > 0 ? [{ word, construct, names, spellings: spelt.flat() }] : [];
  });
}

/** The names that a rubric's name may stand for, the likeliest first. A private one starts with underscores. */
export function spellingsOf(written: string, { names, camelCase }: Translation): string[] {
  const key = written.replace(/^#/, '');
  const snake = snakeCase(key);
  const listed = Object.hasOwn(names, key) ? [names[key] as string] : [];
  const special = key === 'constructor' ? ['__init__'] : [];
  return [
    ...listed,
    ...special,
    camelCase ? snake : key,
    key,
    snake,
    snake.toUpperCase(),
    `_${snake}`,
    `__${snake}`,
  ];
}

function namesFor(word: string, name: string, translation: Translation): string[] {
  const table = EQUIVALENTS[word] ?? BUILT_INS;
  const equivalents = translation.camelCase && Object.hasOwn(table, name) ? (table[name] as string[]) : [];
  if (word === 'operator' || word === 'value') return [...equivalents, name];
  const [, owner, member = name] = /^(.+)\.([^.]+)$/.exec(name) ?? [];
  const members = spellingsOf(member, translation);
  if (owner === undefined) return [...equivalents, ...members];
  // `Math.max` is `max`, and `Math.floor` is `math.floor`.
  if (owner === 'Math') return [...equivalents, member, `math.${member}`];
  const owners = owner === 'this' ? ['self'] : spellingsOf(owner, translation);
  return [...equivalents, ...owners.flatMap((one) => members.map((other) => `${one}.${other}`))];
}
