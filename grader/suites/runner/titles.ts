import { fitsPattern } from '../../support/words.ts';

/** The first argument of `test(...)`, `describe.each(...)(...)` and their kin in any runner, where it is typed out. */
const TYPED_TITLE =
  /(?:\b(?:\w*[tT]est|[xf]?(?:it|describe|context|specify)|suite)\b[.\w]*|[)`])\s*\(\s*(['"`])((?:\\.|(?!\1)[^\\])*)\1\s*,/gs;
const PLACEHOLDER = /%[sdifjoOcp#$]|\$\{[^}]*\}|\$[\w#][\w.]*/;

/**
 * Returns a function that reduces a hidden test's title to words that the suite's author typed, since a
 * generated title tends to spell out the inputs.
 */
export function titleFilter(suiteSource: string): (title: string) => string {
  const typed = [...suiteSource.matchAll(TYPED_TITLE)].map(([, , text = '']) =>
    text.replace(/\\(.)/gs, '$1'),
  );
  const templates = typed
    .map((text) => text.split(PLACEHOLDER))
    .filter((parts) => parts.length > 1 && /\w/.test(parts.join('')))
    .sort((a, b) => b.join('').length - a.join('').length);
  return (title) => {
    if (typed.includes(title)) return title;
    return templates.find((parts) => fitsPattern(title, parts))?.join('…') ?? 'a hidden case';
  };
}
