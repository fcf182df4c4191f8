// Lists mutants with Stryker's operators. assignment/mutant-names.ts names and applies them, without Stryker.
import type * as Stryker from '@stryker-mutator/instrumenter';
import type { Mutant, Mutation } from '../../model/mutant.ts';
import { SITE_COUNTER } from '../../model/program.ts';
import type { SourceFiles } from '../../model/source.ts';
import { AssignmentError } from '../../support/errors.ts';
import { isSource, syntaxOf } from './files.ts';

/** Imported through a constant, so that the build does not count it among the packages of a student's kit. */
const INSTRUMENTER = '@stryker-mutator/instrumenter';
const INLINE_SCRIPT =
  /<!--[\s\S]*?-->|(<script(?![^>]*\s(?:src\s*=|type\s*=(?!\s*["']?(?:module|\w+\/javascript))))[^>]*>)([\s\S]*?)<\/script/gi;
/** The operators that can put a looser expression where a tighter one stood. */
const LOOSENING = new Set(['LogicalOperator', 'BooleanLiteral', 'MethodExpression', 'UnaryOperator']);
const BINDING_PARENT = /^(?:Logical|Binary|Unary|Await|(?:Optional)?Member|TSNonNull)Expression$/;
const CHAIN = /^[\w$#.?]+(?:\([^()]*\)|\[[^[\]]*\]|[\w$#.?])*$/;

/** As much as is needed here of a Babel path. */
interface NodePath {
  node: { start: number; end: number; extra?: { parenthesized?: boolean } };
  parent: { type: string };
}

/** A stretch of a file that holds code: all of it, or one of a page's scripts. */
interface Script {
  offset: number;
  code: string;
}

export async function listMutants(files: SourceFiles): Promise<Mutation> {
  const instrumenter = await loadInstrumenter();
  const mutants: Mutant[] = [];
  const probed = new Map<string, string>();
  for (const [file, text] of files) {
    let [copy, copied] = ['', 0];
    for (const script of scriptsIn(file, text)) {
      copy += text.slice(copied, script.offset) + (await mutateScript(file, text, script));
      copied = script.offset + script.code.length;
    }
    probed.set(file, copy + text.slice(copied));
  }
  return { mutants, probed };

  /** Adds the script's mutants to the list, and returns its probed copy. */
  async function mutateScript(file: string, text: string, { offset, code }: Script): Promise<string> {
    const operands = new Set<string>();
    const noteOperand = ({ node, parent }: NodePath): undefined => {
      if (BINDING_PARENT.test(parent.type) && !node.extra?.parenthesized)
        operands.add(`${node.start}-${node.end}`);
    };
    // Stryker parses JavaScript with whatever Babel configuration is in the working folder, but TypeScript with none.
    const name = syntaxOf(file) === 'ts' ? 'script.ts' : 'script.tsx';
    const options = {
      plugins: null,
      excludedMutations: [],
      ignorers: [{ shouldIgnore: noteOperand }],
      noHeader: true,
    };
    const result = await instrumenter
      .instrument([{ name, content: code, mutate: true }], options as Stryker.InstrumenterOptions)
      .catch((error: Error) => {
        const reason = error.message.split('\n')[0]?.replace(/^.*script\.tsx?: | \(\d+:\d+\)/g, '');
        throw new AssignmentError(`No mutants can be made of ${file}: ${reason}`);
      });

    const lineStarts = [
      0,
      ...[...code.matchAll(/\r\n|[\n\r\u2028\u2029]/g)].map((end) => end.index + end[0].length),
    ];
    const placeOf = ({ line, column }: { line: number; column: number }): number =>
      (lineStarts[line] ?? 0) + column;
    const found = result.mutants
      .filter(({ status }) => status !== 'Ignored')
      .map((mutant) => ({
        ...mutant,
        start: placeOf(mutant.location.start),
        end: placeOf(mutant.location.end),
      }))
      .sort((a, b) => a.start - b.start);
    const indexes = new Map(found.map(({ id }, index) => [id, mutants.length + index]));
    for (const { start, end, mutatorName, replacement } of found) {
      const needsBrackets =
        LOOSENING.has(mutatorName) && operands.has(`${start}-${end}`) && !CHAIN.test(replacement);
      mutants.push({
        file,
        line: text.slice(0, offset + start).split('\n').length,
        offset: offset + start,
        original: code.slice(start, end),
        replacement: needsBrackets ? `(${replacement})` : replacement,
        isString: mutatorName === 'StringLiteral',
      });
    }
    return (result.files[0]?.content ?? code)
      .replace(/stryMutAct_\w+\("\d+"\)/g, 'false')
      .replace(/stryCov_\w+\(([^)]*)\)/g, (_, ids: string) =>
        (JSON.parse(`[${ids}]`) as string[]).map((id) => `${SITE_COUNTER}(${indexes.get(id)})`).join(', '),
      );
  }
}

function scriptsIn(file: string, text: string): Script[] {
  if (isSource(file)) return [{ offset: 0, code: text }];
  if (!/\.html?$/i.test(file)) return [];
  return [...text.matchAll(INLINE_SCRIPT)].flatMap(({ index, 1: tag, 2: code }) =>
    tag && code ? [{ offset: index + tag.length, code }] : [],
  );
}

async function loadInstrumenter(): Promise<Stryker.Instrumenter> {
  const { Instrumenter }: typeof Stryker = await import(INSTRUMENTER).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
      throw new AssignmentError(
        `Mutants need the optional package ${INSTRUMENTER}. Run \`npm install --include=optional\` where Rubricon is installed.`,
      );
    },
  );
  const quiet = new Proxy({}, { get: () => () => false });
  return new Instrumenter(quiet as ConstructorParameters<typeof Instrumenter>[0]);
}
