// A stored result may come from a release whose failures had no `errorName` and no `compared`. Both are
// then recovered from the words that it wrote.
import type { Compared, Failure } from '../model/run.ts';

/** The class of the error that the student's code threw, if it threw one. */
export function errorNameOf(failure: Failure | undefined): string | undefined {
  if (failure?.errorName !== undefined) return failure.errorName ?? undefined;
  return /^(?!Assertion)\w*Error(?=: )/.exec(failure?.message ?? '')?.[0];
}

export function recoverCompared(...sources: [expected?: string, actual?: string]): Compared {
  const texts = sources.map((source) => source && unquote(source));
  const isText =
    sources.every((source, index) => source === undefined || texts[index] !== undefined) &&
    texts.some((text) => text?.includes('\n'));
  return isText ? { kind: 'text', expected: texts[0], actual: texts[1] } : { kind: 'value' };
}

/** The contents of a string literal. Escapes other than for newlines, quotes and backslashes stay. */
function unquote(source: string): string | undefined {
  const quote = source.charAt(0);
  const body = source.slice(1, -1);
  const isLiteral =
    /^["'`]./s.test(source) && source.endsWith(quote) && !body.replace(/\\./gs, '').includes(quote);
  if (!isLiteral) return undefined;
  return body.replace(/\\([n"'`\\])/g, (_, escaped) => (escaped === 'n' ? '\n' : escaped));
}
