// The little of a shell's language that tests use around a program. No shell is ever started.

export interface ShellLine {
  /** From `cd folder &&`. */
  folder?: string;
  environment: Record<string, string>;
  words: string[];
  /** What `echo` or `printf` pipes in, or the files that `cat` or `<` do. */
  input?: { text: string } | { files: string[] };
  /** Where standard output and standard error go. A number is the other stream. */
  outputs: Record<1 | 2, 1 | 2 | { file: string; appends: boolean }>;
}

type Token = { operator: string } | { word: string };

const TOKEN =
  /[ \t]*(?:(2>&1|&&|[12]?>>?|[|<])|((?:'[^']*'|"(?:\\.|[^"\\`$]|\$(?![\w{(?$!#*@-]))*"|\\.|[^\s'"\\|&;<>()`$*?])+))/sy;
const QUOTED = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

/** Undefined if the line needs more of a shell than this. */
export function parseShellLine(line: string): ShellLine | undefined {
  const tokens = tokenize(line.trim());
  if (!tokens) return undefined;
  const parsed: ShellLine = { environment: {}, words: [], outputs: { 1: 1, 2: 2 } };
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    const { words } = parsed;
    if ('word' in token) {
      const [, name, value = ''] = (words.length === 0 && /^([a-z_]\w*)=(.*)$/is.exec(token.word)) || [];
      if (name) parsed.environment[name] = value;
      else words.push(token.word);
    } else if (token.operator === '&&') {
      if (words[0] !== 'cd' || words.length !== 2 || parsed.folder) return undefined;
      [parsed.folder, parsed.words] = [words[1], []];
    } else if (token.operator === '|') {
      const input = !parsed.input && outputOf(words);
      if (!input) return undefined;
      Object.assign(parsed, { input, words: [], environment: {} });
    } else if (token.operator === '2>&1') {
      parsed.outputs[2] = parsed.outputs[1];
    } else {
      const target = tokens.shift();
      if (!target || !('word' in target)) return undefined;
      const file = { file: target.word, appends: token.operator.endsWith('>>') };
      if (token.operator === '<') parsed.input = { files: [target.word] };
      else parsed.outputs[token.operator.startsWith('2') ? 2 : 1] = file;
    }
  }
  return parsed;
}

/** A word as it would be typed. */
export function quoteWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function tokenize(line: string): Token[] | undefined {
  const tokens: Token[] = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < line.length; ) {
    const [whole, operator, word = ''] = TOKEN.exec(line) ?? [];
    if (!whole) return undefined;
    const unquote = (_: string, single?: string, double?: string, escaped = ''): string =>
      single ?? double?.replace(/\\(["\\`$])/g, '$1') ?? escaped;
    tokens.push(operator ? { operator } : { word: word.replace(QUOTED, unquote) });
  }
  return tokens;
}

function outputOf([command, ...args]: string[]): ShellLine['input'] {
  const expand = (text: string): string => text.replace(/\\([ntr\\])/g, (_, letter) => ESCAPES[letter] ?? '');
  if (command === 'cat' && args.length > 0) return { files: args };
  if (command === 'echo') {
    const flags = /^-[ne]+$/.test(args[0] ?? '') ? (args.shift() as string) : '';
    return { text: expand(args.join(' ')) + (flags.includes('n') ? '' : '\n') };
  }
  const format = command === 'printf' ? args.shift() : undefined;
  if (format === undefined || format.replace(/%[s%]/g, '').includes('%')) return undefined;
  const fill = (): string =>
    expand(format).replace(/%[s%]/g, (mark) => (mark === '%%' ? '%' : (args.shift() ?? '')));
  let text = fill();
  while (args.length > 0 && format.replaceAll('%%', '').includes('%s')) text += fill();
  return { text };
}
