export interface Token {
  text: string;
  offset: number;
}

// Each pattern also accepts its token left unfinished, so no text is ever scanned twice.
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const STRING = /'(?:[^'\\\n]+|\\[\s\S])*'?|"(?:[^"\\\n]+|\\[\s\S])*"?/y;
const REGULAR_EXPRESSION = /\/(?:[^/[\\\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*\/?/y;
const TEMPLATE_TEXT = /[`}](?:[^`$\\]+|\\[\s\S]|\$(?!\{))*(?:`|\$\{)?/y;
const SPACE = /[^\S\n]+/y;
const WORD = /[\w$]+/y;
const BEFORE_AN_OPERAND = /^(?:[(,=:[&|?{;>~^%*]|return|typeof|case|)$/;

/**
 * Splits code into words, literals, line breaks and single marks, with comments left out. Unlike a
 * parser, it works on broken code. It guesses what a `/` means, so no mark may rest on one token.
 */
export function* scan(source: string): Generator<Token> {
  const braces: ('code' | 'template')[] = [];
  let previous = '';
  let offset = 0;
  const read = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = offset;
    return pattern.exec(source)?.[0];
  };
  while (offset < source.length) {
    const skipped = read(SPACE) ?? read(COMMENT);
    if (skipped) {
      offset += skipped.length;
      continue;
    }
    const character = source.charAt(offset);
    let pattern = character === "'" || character === '"' ? STRING : WORD;
    if (character === '`' || (character === '}' && braces.pop() === 'template')) pattern = TEMPLATE_TEXT;
    if (character === '/' && BEFORE_AN_OPERAND.test(previous)) pattern = REGULAR_EXPRESSION;
    const text = read(pattern) ?? character;
    const isSubstitution = pattern === TEMPLATE_TEXT && text.endsWith('${');
    if (isSubstitution || text === '{') braces.push(isSubstitution ? 'template' : 'code');
    if (text !== '\n') previous = isSubstitution ? '{' : text;
    // The `}` that resumes a template is no bracket, even where the file ends with it.
    yield { text: pattern === TEMPLATE_TEXT ? '`' : text, offset };
    offset += text.length;
  }
}

export function opens({ text }: Token): boolean {
  return text === '(' || text === '[' || text === '{';
}

export function closes({ text }: Token): boolean {
  return text === ')' || text === ']' || text === '}';
}
