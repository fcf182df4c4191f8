// The parser is native code that recurses: a few thousand nested brackets overflow its stack, which
// kills the process. This scan finds an upper bound on a file's nesting without parsing it. It errs
// one way only: whatever it cannot read with certainty is called unsafe.

const SAFE_HEIGHT = 1000;
/** Heavy, because the parser also backtracks at brackets, at a cost that multiplies with depth. */
const BRACKET_HEIGHT = 40;

const TOKEN =
  /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[\w$]+|'(?:[^'\\\r\n]|\\\r\n|\\[\s\S])*'|"(?:[^"\\\r\n]|\\\r\n|\\[\s\S])*"|<!--|-->|=>|\+\+|--|[\s\S]/y;
const TEMPLATE_TEXT = /(?:[^`\\$]|\\[\s\S]|\$(?!\{))*(?:`|\$\{)/y;
const REGEX_BODY = /(?:[^/\\[\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.)*\])+\//y;
const LINE_BREAK = /[\r\n\u2028\u2029]/;
/** Printable ASCII, less what begins an escape or an unfinished string. */
const PLAIN_START = /^[!#-&(-[\]-~]/;

const KEYWORDS = new Set(
  `abstract as asserts async await break case class const continue debugger declare default delete do else
  export extends for function if import in infer instanceof is keyof let module namespace new of readonly
  return satisfies throw typeof unique using var void while with yield`.split(/\s+/),
);
const BEFORE_REGEX = new Set('( [ { ${ , ; : = => ? & | + - * % ^ ~'.split(' '));
/** A statement may follow the brackets after these words. Any other `)` ends a value. */
const BEFORE_A_HEAD = new Set(['if', 'while', 'for', 'await', 'with']);

/** A pair of brackets. No tree inside it is taller than its own operators plus its tallest inner pair. */
interface Group {
  opener: string;
  isHead?: boolean;
  operators: number;
  tallestInner: number;
}

export function isSurelyShallow(source: string): boolean {
  const outer: Group[] = [];
  let group: Group = { opener: '', operators: 0, tallestInner: 0 };
  let previous = ';';
  let onSameLine = true;
  let closedHead = false;
  let position = /^\uFEFF?#!.*/.exec(source)?.[0].length ?? 0;

  const read = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = position;
    const text = pattern.exec(source)?.[0];
    position += text?.length ?? 0;
    return text;
  };
  const open = (opener: string): void => {
    outer.push(group);
    group = { opener, isHead: BEFORE_A_HEAD.has(previous), operators: 1, tallestInner: 0 };
  };
  const close = (): boolean => {
    const height = BRACKET_HEIGHT + group.operators + group.tallestInner;
    const parent = outer.pop();
    if (!parent) return false;
    closedHead = group.isHead === true;
    group = parent;
    group.operators += 1;
    group.tallestInner = Math.max(group.tallestInner, height);
    return true;
  };

  for (let token = read(TOKEN); token !== undefined; token = read(TOKEN)) {
    if (/^(?:\s|\/[/*])/.test(token)) {
      onSameLine &&= !LINE_BREAK.test(token);
      continue;
    }
    if (token === '`' || (token === '}' && group.opener === '${')) {
      if (token === '}') close();
      const text = read(TEMPLATE_TEXT);
      if (text === undefined) return false;
      group.operators += 1;
      token = text.endsWith('`') ? 'literal' : '${';
      if (token === '${') open(token);
    } else if (token === '/' && BEFORE_REGEX.has(previous)) {
      if (read(REGEX_BODY) === undefined) return false;
      token = 'literal';
    } else if (token === '/') {
      const endsValue =
        previous === ')' ? !closedHead : /^[\w$\]]+$/.test(previous) && !KEYWORDS.has(previous);
      // After `}`, a keyword or a line break, only a parser can tell a division from a regular expression.
      if (!(endsValue && onSameLine) && read(REGEX_BODY) !== undefined) return false;
      group.operators += 1;
    } else if ('([{'.includes(token)) open(token);
    else if (')]}'.includes(token)) {
      if (group.opener !== '([{'[')]}'.indexOf(token)] || !close()) return false;
    } else if (/^['"]./s.test(token)) token = 'literal';
    else if (token === '<!--' || token === '-->' || !PLAIN_START.test(token)) return false;
    else if (KEYWORDS.has(token) || !/^[\w$,;]/.test(token)) group.operators += 1;

    if (outer.length * BRACKET_HEIGHT + group.operators + group.tallestInner > SAFE_HEIGHT) return false;
    const startsExpression =
      (token === '!' && BEFORE_REGEX.has(previous)) || (token === 'return' && ';{})'.includes(previous));
    previous = startsExpression ? '(' : token;
    onSameLine = true;
  }
  // A forgotten closing bracket, the commonest slip, makes the tree no taller than it would have been.
  while (outer.length > 0) close();
  return group.operators + group.tallestInner <= SAFE_HEIGHT;
}
