// Titles, hints and messages that an author wrote for JavaScript, as far as rules can put them into Python's terms.
import type { Translation } from '../../model/rubric.ts';
import { CODE_EXTENSIONS } from '../javascript/files.ts';

export type Vocabulary = Pick<Translation, 'spellings' | 'names' | 'errors'>;

export type Rule = [pattern: RegExp, replacement: string];

/** Text in quotes is data, which is the same in both languages. An apostrophe opens no quote. */
const QUOTED = /((?<![\w`)\]])'[^'\n]*'(?!\w)|"[^"\n]*")/;
const CODE_SPAN = /(`[^`\n]+`)/;
const FILE_NAME = `[\\w$-]+(?:${CODE_EXTENSIONS.map((extension) => `\\${extension}`).join('|')})\\b`;
const NAME = new RegExp(`${FILE_NAME}|[A-Za-z_$][\\w$]*`, 'g');
/** What follows `true` where it is a value, as it is not in "a false start". */
const AFTER_VALUE =
  '(?![\\w-])(?! (?!(?:a[st]|after|again|and|before|but|by|even|for|from|i[fns]|instead|not|on|once|only|or|otherwise|to|unless|until|when|with|without)\\b)[a-z])';

const EVERYWHERE: Rule[] = [
  [
    /(?<![\w.-])(?:null|undefined)(?![\w-])(?! (?:behaviou?r|byte|character|hypothesis|name|variable))/g,
    'None',
  ],
  [new RegExp(`(?<![\\w.-])true${AFTER_VALUE}`, 'g'), 'True'],
  [new RegExp(`(?<![\\w.-])false${AFTER_VALUE}`, 'g'), 'False'],
  [/\bNaN\b/g, 'nan'],
  [/\bconsole\.log\b/g, 'print'],
  [/\bprocess\.exit\b/g, 'sys.exit'],
  [/\bMath\.random\b/g, 'random.random'],
  [/\bthis\.(?=[a-z_])/g, 'self.'],
  [/\bsuper\.(?=[a-z_])/g, 'super().'],
  [/\bnew (?=[A-Z]\w*\()/g, ''],
  [/(?<![=!])([=!]=)=(?!=)/g, '$1'],
];
const IN_CODE: Rule[] = [
  [/ ?&& ?/g, ' and '],
  [/ ?\|\| ?/g, ' or '],
  [/^` (and|or) `$/, '`$1`'],
  [/^`this`$/, '`self`'],
  [/^`throw\b/, '`raise'],
  [/^`Error`$/, '`Exception`'],
];
const IN_PROSE: Rule[] = [
  [/(?<!\S)&&(?![^\s.,])/g, '`and`'],
  [/(?<!\S)\|\|(?![^\s.,])/g, '`or`'],
  [/\b([Aa])n array\b/g, '$1 list'],
  [/\barray(s?)\b/g, 'list$1'],
];
/** Where the word is about an error, and not about dice. */
const THROWS = /\b([Tt])hrow(s?)(?=$| (?:for|if|on|when)\b| (?:an? )?`?\w*(?:[Ee]rror|[Ee]xception))/g;
/** Python has one word for both, so a text that tells them apart would contradict itself. */
const BESIDE_NULL =
  /(?:,? (?:and not|n?or|and|not)|,) `?undefined`?(?!\w)|`?\bundefined`? (?:or|and) (?=`?null)/g;

/** Advice that was written for Python may name JavaScript's words on purpose, as in "`True`, not `true`". */
const IS_FOR_PYTHON = /\bPython\b|`(?:True|False|None)`/;

export function translateProse(text: string, vocabulary: Vocabulary): string {
  if (IS_FOR_PYTHON.test(text)) return text;
  return (/\bnull\b/.test(text) ? text.replace(BESIDE_NULL, '') : text)
    .replace(THROWS, (_, first, ending) => `${first === 'T' ? 'R' : 'r'}aise${ending}`)
    .split(CODE_SPAN)
    .map((part, index) => outsideQuotes(part, index % 2 === 1, vocabulary))
    .join('');
}

function outsideQuotes(text: string, isCode: boolean, vocabulary: Vocabulary): string {
  const { names, spellings } = vocabulary;
  const rules = [...EVERYWHERE, ...(isCode ? IN_CODE : IN_PROSE)];
  const rename = (name: string, offset: number, whole: string): string => {
    // A name such as `play` is a plain word too.
    const isName = isCode || /.[A-Z]/.test(name) || whole[offset + name.length] === '(';
    if (isName && Object.hasOwn(names, name)) return names[name] as string;
    if (Object.hasOwn(spellings, name)) return spellings[name] as string;
    return /.Error$/.test(name) ? exceptionName(name, vocabulary) : name;
  };
  return text
    .split(QUOTED)
    .map((part, index) => (index % 2 === 1 ? part : applied(rules, part).replace(NAME, rename)))
    .join('');
}

/** The exception that the rubric pairs with one of JavaScript's error classes. */
export function exceptionName(name: string, { errors }: Pick<Vocabulary, 'errors'>): string {
  const paired = Object.keys(errors).find((python) => errors[python] === name);
  return paired ?? (name === 'Error' ? 'Exception' : name);
}

/** By its camelCase form, each name in these texts that has one. */
export function spellingsIn(texts: string[]): Record<string, string> {
  const names = new Set(
    texts.flatMap((text) => text.match(/\b[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+\b/g) ?? []),
  );
  const camelCase = (name: string): string =>
    name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  // Sorted, so that `max_size` comes after `MAX_SIZE` and wins, as it does in the guest.
  return Object.fromEntries([...names].sort().map((name) => [camelCase(name), name]));
}

export function applied(rules: Rule[], text: string): string {
  return rules.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}
