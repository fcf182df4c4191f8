import MagicString from 'magic-string';
import { Visitor } from 'oxc-parser';
import { parseCode } from '../../languages/javascript/imports.ts';

const DECLARES = /^(?:describe|suite|test|it)\b/;

/** Up to version 3, Vitest took a test's options after its body. This puts them before it. */
export function withOptionsFirst(path: string, code: string): { code: string; map: string } {
  const edited = new MagicString(code);
  new Visitor({
    CallExpression({ callee, arguments: [, body, options] }) {
      if (!DECLARES.test(code.slice(callee.start, callee.end))) return;
      if (!body?.type.endsWith('FunctionExpression') || options?.type !== 'ObjectExpression') return;
      edited
        .prependLeft(body.start, `${code.slice(options.start, options.end)}, `)
        .remove(body.end, options.end);
    },
  }).visit(parseCode(path, code).program);
  return { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }).toString() };
}
