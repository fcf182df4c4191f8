const DEEPEST_NESTING = 1000;

export interface Bracket {
  character: string;
  offset: number;
}

// Each pattern also accepts its token left unfinished, so no text is ever scanned twice.
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const STRING = /'(?:[^'\\\n]+|\\[\s\S])*'?|"(?:[^"\\\n]+|\\[\s\S])*"?/y;
const REGULAR_EXPRESSION = /\/(?:[^/[\\\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*\/?/y;
const TEMPLATE_TEXT = /[`}](?:[^`$\\]+|\\[\s\S]|\$(?!\{))*(?:`|\$\{)?/y;
const WORD = /[\w$]+/y;
const BEFORE_AN_OPERAND = /^(?:[(,=:[&|?{;>~^%*]|return|typeof|case|)$/;

/** The offset at which brackets nest more deeply than any compiler should be asked to follow. */
export function tooDeepAt(text: string): number | undefined {
  let depth = 0;
  for (const bracket of scanBrackets(text)) {
    depth = Math.max(0, depth + (opens(bracket) ? 1 : -1));
    if (depth > DEEPEST_NESTING) return bracket.offset;
  }
  return undefined;
}

export function opens({ character }: Bracket): boolean {
  return '([{'.includes(character);
}

/**
 * The brackets outside comments, strings and regular expressions. Unlike a parser, it works on broken
 * code. It guesses what a `/` means, so nothing that decides a mark may rest on one bracket.
 */
export function* scanBrackets(text: string): Generator<Bracket> {
  const braces: ('code' | 'template')[] = [];
  let previous = '';
  for (let offset = 0; offset < text.length; ) {
    const character = text.charAt(offset);
    const read = (pattern: RegExp): string | undefined => {
      pattern.lastIndex = offset;
      return pattern.exec(text)?.[0];
    };
    let token = character;
    if (character === '`' || (character === '}' && braces.pop() === 'template')) {
      token = read(TEMPLATE_TEXT) ?? token;
      if (token.endsWith('${')) braces.push('template');
    } else if ('()[]{}'.includes(character)) {
      if (character === '{') braces.push('code');
      yield { character, offset };
    } else if (character === '/') {
      token = read(COMMENT) ?? (BEFORE_AN_OPERAND.test(previous) ? read(REGULAR_EXPRESSION) : token) ?? token;
    } else if (character > ' ') {
      token = read(STRING) ?? read(WORD) ?? token;
    }
    if (character > ' ' && !/^\/[/*]/.test(token)) previous = token.endsWith('${') ? '{' : token;
    offset += token.length;
  }
}
