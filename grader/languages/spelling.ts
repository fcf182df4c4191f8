const LONGEST_NAME = 40;

/** The one of `names` that `word` is a typing mistake for: another letter case, or one letter added, lost, changed or swapped. */
export function meantName(word: string, names: Iterable<string>): string | undefined {
  if (word.length < 3 || word.length > LONGEST_NAME) return undefined;
  for (const name of names) {
    if (name !== word && name.length > 2 && isOneEditApart(word.toLowerCase(), name.toLowerCase()))
      return name;
  }
  return undefined;
}

function isOneEditApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restsMatch = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsMatch(2, 2);
  return isSwap || restsMatch(1, 1) || restsMatch(1, 0) || restsMatch(0, 1);
}
