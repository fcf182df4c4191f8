import { type Node, parseSync, Visitor } from 'oxc-parser';

/** A stretch of an author's code. */
export interface Passage {
  name: string;
  line: number;
  /** See `tokensOf`. */
  tokens: string[];
}

/**
 * Words and operators, without layout, quotes or comment marks, so that code is recognised in a comment, a
 * handout, a JSON string or an inline source map.
 */
export function tokensOf(text: string): string[] {
  const decoded = text.replace(/base64,([\w+/=]{40,})/g, (_, data: string) =>
    Buffer.from(data, 'base64').toString(),
  );
  return decoded.replace(/\\[nrt]/g, ' ').match(/[\p{L}\p{N}_$]+|[^\s'"`;,/*\\{}]/gu) ?? [];
}

/** The body of each function and method, without its comments. */
export function functionsIn(path: string, text: string): Passage[] {
  const { program, passage } = parse(path, text);
  const found: Passage[] = [];
  const add = (name: Node | null, code: Node | null | undefined): void => {
    if (!code || !('params' in code) || !('body' in code) || !code.body) return;
    found.push(passage(name && 'name' in name ? String(name.name) : 'default', code.body as Node));
  };
  new Visitor({
    FunctionDeclaration: (node) => add(node.id, node),
    VariableDeclarator: (node) => add(node.id, node.init),
    MethodDefinition: (node) => add(node.key, node.value),
    PropertyDefinition: (node) => add(node.key, node.value),
    Property: (node) => add(node.key, node.value),
    ExportDefaultDeclaration: ({ declaration }) => {
      if (declaration.type === 'ArrowFunctionExpression') add(null, declaration);
    },
  }).visit(program);
  return found;
}

/** What makes each test what it is, by its typed title: its table if it has one, or else its body. */
export function testsIn(path: string, text: string): Passage[] {
  const { program, passage } = parse(path, text);
  const found: Passage[] = [];
  new Visitor({
    CallExpression({ callee, arguments: [title, ...rest] }) {
      const code = rest.find((argument) => 'params' in argument);
      if (title?.type !== 'Literal' || typeof title.value !== 'string' || !code || !('body' in code)) return;
      if (/^(describe|suite)\b/.test(text.slice(callee.start, callee.end))) return;
      const table = callee.type === 'CallExpression' ? callee.arguments[0] : undefined;
      found.push(passage(title.value, table ?? (code.body as Node)));
    },
  }).visit(program);
  return found;
}

export function withoutComments(path: string, text: string): string {
  return parse(path, text).bare;
}

function parse(path: string, text: string) {
  const { program, comments } = parseSync(path, text);
  let bare = text;
  for (const { start, end } of comments)
    bare = bare.slice(0, start) + ' '.repeat(end - start) + bare.slice(end);
  const passage = (name: string, { start, end }: Node): Passage => ({
    name,
    line: text.slice(0, start).split('\n').length,
    tokens: tokensOf(bare.slice(start, end)),
  });
  return { program, bare, passage };
}
