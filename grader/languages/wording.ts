// What a report needs of a language. It runs no tool, so stored evidence can be published on any machine.
import type { LanguageName, Rubric } from '../model/rubric.ts';
import { translateProse } from './python/prose.ts';

export interface Wording {
  /** The language of a Markdown code block. */
  fence: string;
  /** What starts a comment. */
  comment: string;
  print: string;
}

const WORDINGS: Record<LanguageName, Wording> = {
  javascript: { fence: 'ts', comment: '//', print: 'console.log' },
  python: { fence: 'python', comment: '#', print: 'print' },
};

export function wordingOf(language: LanguageName = 'javascript'): Wording {
  return WORDINGS[language];
}

/** A test with its titles and hint in the terms of the rubric's language. Its id stays, and so does its rerun code. */
export function inOwnWords<Test extends { titles: string[]; safeTitles: string[]; hint?: string }>(
  test: Test,
  { translation }: Pick<Rubric, 'translation'>,
): Test {
  if (!translation) return test;
  const translate = (text: string): string => translateProse(text, translation);
  const { titles, safeTitles, hint } = test;
  return {
    ...test,
    titles: titles.map(translate),
    safeTitles: safeTitles.map(translate),
    ...(hint && { hint: translate(hint) }),
  };
}
