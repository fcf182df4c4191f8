import { type Location, type Message, type TransformOptions, transform } from 'esbuild';
import type { Job, Mapped, Position, Problem } from './compiled.ts';
import { splitLines } from './positions.ts';

const SHARED_OPTIONS: TransformOptions = {
  target: 'node20',
  platform: 'neutral',
  sourcemap: 'external',
  sourcesContent: false,
  legalComments: 'none',
  logLevel: 'silent',
  // Also caps indentation, which would make the output of deeply nested code grow quadratically.
  lineLimit: 240,
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
};

const FORMAT_OPTIONS = {
  cjs: { format: 'cjs', supported: { 'dynamic-import': false }, define: { 'import.meta': '__importMeta' } },
  esm: { format: 'esm' },
} satisfies Record<string, TransformOptions>;

/** A comment such as `@jsx h` names the function that JSX calls, in place of React's. */
const OWN_JSX_FACTORY = /@jsx\s/;

/** The declared name of a function or class, or of a variable that may give its name to one. */
const NAMED_CALLABLE =
  /\b(?:function\*?|class) ([\w$]+)|(?<![\w$.])([\w$]+) =\s+(?:(?:async|function|class)\b|\([^\n]{0,240}=>)/g;

/** Turns one file into plain JavaScript. Throws if esbuild itself fails. */
export async function transpile(
  { text, syntax }: Job,
  format: keyof typeof FORMAT_OPTIONS,
): Promise<Mapped | { problem: Problem }> {
  const jsx = OWN_JSX_FACTORY.test(text) ? ('transform' as const) : ('automatic' as const);
  // Courses often keep JSX in `.js` files, and no plain JavaScript reads differently as JSX.
  const options = {
    ...SHARED_OPTIONS,
    ...FORMAT_OPTIONS[format],
    loader: syntax === 'js' ? ('jsx' as const) : syntax,
    jsx,
  };
  let source = syntax === 'json' ? text : disarm(text);
  let output = await attempt(source, options);
  if (Array.isArray(output)) {
    const tolerated = tolerate(source, output);
    if (tolerated !== source) output = await attempt(tolerated, options);
    source = tolerated;
  }
  // `keepNames` makes every closure far slower to create, so only files that need it pay for it.
  if (!Array.isArray(output) && renamesCallable(source, output.code)) {
    output = await attempt(source, { ...options, keepNames: true });
  }
  return Array.isArray(output) ? { problem: firstProblem(output) } : output;
}

/** A `#!` line is illegal inside a function, and esbuild would trust a source map that the file names. */
function disarm(text: string): string {
  const source = text.replace(/^#!/, '//');
  return source.includes('sourceMappingURL=') ? `${source}\n//# sourceMappingURL=none` : source;
}

async function attempt(source: string, options: TransformOptions): Promise<Mapped | Message[]> {
  try {
    const { code, map } = await transform(source, options);
    return { code, map };
  } catch (error) {
    const { errors = [] } = error as { errors?: Message[] };
    if (errors.length > 0 && errors.every((message) => message.location)) return errors;
    throw error;
  }
}

/** esbuild renames what shadows another name, and names anonymous default exports. */
function renamesCallable(source: string, code: string): boolean {
  const written = new Set(source.match(/[\w$]+/g));
  return [...code.matchAll(NAMED_CALLABLE)]
    .map(([, declared, assigned]) => declared ?? assigned ?? '')
    .some((name) => !written.has(name) && !name.startsWith('__'));
}

function firstProblem(errors: Message[]): Problem {
  const [{ text, location, notes }] = errors as [Message];
  return {
    text,
    at: positionOf(location),
    related: positionOf(notes.find((note) => note.location)?.location),
    awaits: errors.some((error) => error.text.startsWith('Top-level await')),
  };
}

/** esbuild counts columns in bytes. */
function positionOf(location: Location | null | undefined): Position | undefined {
  if (!location) return undefined;
  const before = Buffer.from(location.lineText).subarray(0, location.column).toString();
  return { line: location.line, column: before.length + 1 };
}

/**
 * Rewrites two mistakes that stop esbuild but not Vitest, so that code which ran for the student runs
 * here: a number with a leading zero, and the export of a name that was never declared. Nothing in the
 * text moves.
 */
function tolerate(source: string, errors: Message[]): string {
  const lines = splitLines(source);
  const edited = new Map<number, Buffer>();
  const undeclared: string[] = [];
  for (const { text, location } of errors) {
    const name = /^"([^"]+)" is not declared in this file$/.exec(text)?.[1];
    if (name) undeclared.push(`var ${name};`);
    if (location && text.startsWith('Legacy octal literals')) {
      const index = location.line - 1;
      const bytes = edited.get(index) ?? Buffer.from(lines[index] ?? '');
      const digits = bytes.toString('latin1', location.column, location.column + location.length);
      const value = /^[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
      bytes.write(String(value).padEnd(location.length), location.column, location.length);
      edited.set(index, bytes);
    }
  }
  if (edited.size === 0 && undeclared.length === 0) return source;
  return [...lines.map((line, index) => edited.get(index)?.toString() ?? line), ...undeclared].join('\n');
}
