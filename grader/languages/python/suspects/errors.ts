// What a failure's own words and place say about its cause, with a next step for the common errors.
import type { Failure } from '../../../model/run.ts';
import type { Slip, Suspect } from '../../../model/suspect.ts';
import { meantName } from '../../spelling.ts';
import { snakeCase } from '../names.ts';
import { holds, type Sketch, type SuspectMaker } from './sketch.ts';

type Known = Omit<Sketch, 'slips'> & { provided: readonly string[]; slips: Slip[]; suspectAt: SuspectMaker };

const NO_KEYBOARD = /keyboard input|EOF when reading a line/;
/** The errors whose cause is often far from the line that raised them. */
const ABOUT_A_NAME =
  /has no attribute '(\w+)'|name '(\w+)' is not defined|local variable '(\w+)'|cannot import name '(\w+)'|(\w+)\(\) (?:takes|missing|got)/;
const JAVASCRIPT_WORDS: Record<string, string> = {
  true: 'True',
  false: 'False',
  null: 'None',
  none: 'None',
  this: 'self',
};
const BUILT_INS = [
  'print',
  'len',
  'range',
  'str',
  'int',
  'list',
  'sorted',
  'input',
  'enumerate',
  'isinstance',
];

const NEXT_STEPS: [RegExp, (name: string, known: Known) => string][] = [
  [/name '(\w+)' is not defined/, undefinedName],
  [
    /'NoneType'/,
    () => 'A value on this line is `None`. Print its parts, and look for a function with a missing `return`.',
  ],
  [
    /has no attribute '(\w+)'/,
    (name, { members }) =>
      didYouMean(name, members) ??
      `Check the spelling of \`${name}\`, and that it is set before this line runs, as in \`__init__\`.`,
  ],
  [
    /can only concatenate str|for \+=?: '\w+' and 'str'|expected str instance/,
    () => 'Text can be joined only to text. Put `str(...)` round the number, or use an f-string.',
  ],
  [
    /'(?:builtin_function_or_)?(?:method|function)'/,
    () => 'A function or method is used here without being called. Put `()` after its name.',
  ],
  [
    /object is not callable/,
    () =>
      'This line puts `()` after a value that is no function. Check for a variable or attribute with the name of one.',
  ],
  [
    /local variable '(\w+)'/,
    (name, { members }) =>
      members.includes(name)
        ? `Write \`self.${name}\` for the object's own.`
        : `\`${name}\` has no value yet in this function. Give it one first, or declare it \`global\`.`,
  ],
  [
    /positional arguments? but|required positional argument/,
    () => 'Compare the call with the `def`. A method has `self` first, which the call leaves out.',
  ],
  [/index out of range/, () => 'An index is past the end. The last one is `len(...) - 1`.'],
  [/^KeyError/, () => 'The dict has no such key. Print the key, and check for it with `in` first.'],
  [
    /indices must be integers.*float|'float' object cannot be interpreted/,
    () => '`/` always gives a float. Use `//` for a whole number.',
  ],
  [
    /changed size during iteration/,
    () => 'Loop over a copy, such as `list(...)`, when the loop adds or removes items.',
  ],
  [/maximum recursion depth/, () => 'A function keeps calling itself. Check the case that should stop it.'],
];

export function explainFailure(failure: Failure, known: Known): Suspect | undefined {
  const { message, location } = failure;
  const distant = startedOnImport(failure, known) ?? namedSlip(failure, known);
  if (distant || !location || known.provided.includes(location.file)) return distant;
  const [advice] = NEXT_STEPS.flatMap(([pattern, say]) => {
    const match = pattern.exec(message);
    return match ? say(match[1] ?? '', known) : [];
  });
  if (!advice && known.rejections.some((span) => holds(span, location))) return undefined;
  return { ...known.suspectAt('error', location, advice), location };
}

/** A prompt or a game that begins as the tests import the file, and so never lets them start. */
function startedOnImport(failure: Failure, { starts, suspectAt }: Known): Suspect | undefined {
  const { message, location, errorName, whileLoading } = failure;
  const asked = NO_KEYBOARD.test(message);
  // An exit or a limit has no error's name.
  if (!whileLoading || (!asked && errorName !== undefined)) return undefined;
  const leading = starts.filter(
    (start) => location && [start, ...start.runs].some((span) => holds(span, location)),
  );
  const start =
    leading.find(({ asks }) => asks) ?? (asked ? starts.find(({ asks }) => asks) : undefined) ?? leading[0];
  // A loop that only builds a table is to be mended, and not moved.
  if (!start || (!start.asks && !/exit|quit/.test(message))) return undefined;
  const does = start.asks ? 'waits for someone to type' : 'ends the program';
  return suspectAt(
    'slip',
    start,
    `This line runs as soon as the tests import your file, and ${does}. Move it under \`if __name__ == "__main__":\`, with the other lines that start your program.`,
  );
}

/** The definition that is to blame for a name that the tests or the code could not find, or could not call. */
function namedSlip({ message, location, expected, actual }: Failure, known: Known): Suspect | undefined {
  const named = ABOUT_A_NAME.exec(message)?.slice(1).find(Boolean);
  if (!named && (location || expected !== undefined || actual !== undefined)) return undefined;
  const words = named ? [named] : (message.match(/\w+/g) ?? []).map(snakeCase);
  const slip = known.slips.find(
    ({ word, sites }) => word && words.includes(word) && (named || sites?.length === 0),
  );
  if (slip) return slip.suspect;
  const own = known.definitions.map((one) => ({ ...one, name: one.name.replace(/.*\./, '') }));
  const unused = own.filter(({ isUsed }) => !isUsed);
  const wanted = named
    ? words
    : words.filter(
        (word) => new RegExp(`[.\`]${word}\\b|export ${word}\\b`).test(message) || word.includes('_'),
      );
  for (const word of wanted.filter((one) => !own.some(({ name }) => name === one))) {
    const twin = unused.find(({ name }) => meantName(word, [name]));
    if (twin)
      return known.suspectAt(
        'slip',
        twin,
        `This is called \`${twin.name}\`, but \`${word}\` is wanted. Spell the two alike.`,
      );
  }
  return undefined;
}

function undefinedName(name: string, { members, variables }: Known): string {
  if (Object.hasOwn(JAVASCRIPT_WORDS, name))
    return `Python writes \`${name}\` as \`${JAVASCRIPT_WORDS[name]}\`.`;
  if (name === 'self') return 'Only a method has `self`, as its first parameter.';
  const member = [name, `_${name}`].find((one) => members.includes(one));
  return (
    (member && `If this is the object's own, write \`self.${member}\`.`) ??
    didYouMean(name, [...variables, ...BUILT_INS]) ??
    `Check the spelling of \`${name}\`, and that it is given a value or imported where this line can see it.`
  );
}

function didYouMean(name: string, names: string[]): string | undefined {
  const meant = names.includes(name) ? undefined : meantName(name, names);
  return meant && `Did you mean \`${meant}\` for \`${name}\`?`;
}
