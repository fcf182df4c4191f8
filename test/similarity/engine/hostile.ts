// Files that would make a careless lexer or aligner take quadratic time, or overflow its stack.
const fill = (unit: string) => (size: number) => unit.repeat(Math.ceil(size / unit.length));

/** Each makes a text of about so many characters. */
export const HOSTILE: Record<string, (size: number) => string> = {
  'one long line': fill('x = y + 1; '),
  'one long word': fill('é'),
  'one token repeated': fill('a '),
  'deep brackets': fill('(['),
  'deep functions': fill('function f() { let a = 1; '),
  'deep dead blocks': fill('if (false) { '),
  'open comments': fill('/* '),
  'open strings': fill('\\"'),
  'open holes': (size) => `\`${fill('${')(size / 2)}\` f"${fill('{')(size / 2)}"`,
  'repeats within repeats'(size) {
    let [shorter, longer] = ['a ', 'a + '];
    while (longer.length < size) [shorter, longer] = [longer, longer + shorter];
    return longer.slice(0, size);
  },
};
